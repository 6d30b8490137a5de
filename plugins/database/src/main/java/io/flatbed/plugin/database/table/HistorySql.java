package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements that keep a table's versions, with the aliases of {@link MergeSql}. */
final class HistorySql {
  private final Dialect dialect;
  private final WorkTables tables;
  private final Target target;
  private final Target.Versioning versioning;
  private final MergeSql merge;
  private final String from;
  private final String to;
  private final String atAsFrom;
  private final String atAsTo;

  HistorySql(Dialect dialect, WorkTables tables, MergeSql merge, Constants constants) {
    this.dialect = dialect;
    this.tables = tables;
    this.merge = merge;
    target = tables.target;
    versioning = requireNonNull(target.versioning());
    from = merge.column("t", versioning.from());
    to = merge.column("t", versioning.to());
    atAsFrom = constants.of(versioning.from());
    atAsTo = constants.of(versioning.to());
  }

  /**
   * A version that began and was closed at this very time would collide with a new one, and so is
   * taken up again.
   */
  String reopen() {
    return dialect.updateWhere(
        target.table().sql(),
        dialect.quote(versioning.to().name()) + " = NULL",
        from
            + " = "
            + atAsFrom
            + " AND "
            + to
            + " = "
            + atAsTo
            + " AND "
            + merge.isStaged("t", target.key()));
  }

  /** Selects the rows whose key has a version that began or ended later. */
  String overtaken() {
    return "SELECT DISTINCT s.n, s.last_n FROM %s AS s INNER JOIN %s AS t ON %s WHERE %s > %s OR %s > %s"
        .formatted(
            tables.rows(), target.table().sql(), merge.sameKey(), from, atAsFrom, to, atAsTo);
  }

  String hasSeveralCurrent() {
    return "s.n IN (SELECT f.n FROM " + tables.found + " AS f GROUP BY f.n HAVING COUNT(*) > 1)";
  }

  String listChanged(List<String> kept) {
    List<String> conditions = new ArrayList<>(kept);
    conditions.add(differs(merge.updated()));
    return "INSERT INTO %s (n, anew) SELECT s.n, CASE WHEN %s AND %s THEN 1 ELSE 0 END FROM %s AS s INNER JOIN %s AS t ON %s%s"
        .formatted(
            tables.changed,
            beganBefore(),
            differs(versioning.tracked()),
            tables.rows(),
            target.table().sql(),
            merge.match(),
            MergeSql.where(conditions));
  }

  /**
   * The condition that a staged row needs a new version or, if not, that it changes the current
   * one.
   */
  String isChanged(boolean anew) {
    return "EXISTS (SELECT 1 FROM "
        + tables.changed
        + " AS c WHERE c.n = s.n AND c.anew = "
        + (anew ? 1 : 0)
        + ")";
  }

  List<String> close(List<String> conditions) {
    return merge.update(Map.of(dialect.quote(versioning.to().name()), atAsTo), conditions);
  }

  List<String> insertFirst(List<String> conditions) {
    return merge.insert(beginning(), "", conditions);
  }

  /** Runs after {@link #close}, since an index may allow a key only one current row. */
  List<String> insertNext(List<String> conditions) {
    Map<String, String> values = beginning();
    versioning
        .carried()
        .forEach(column -> values.put(dialect.quote(column.name()), merge.column("t", column)));
    String closed =
        " INNER JOIN %s AS t ON %s AND %s = %s AND %s"
            .formatted(target.table().sql(), merge.sameKey(), to, atAsTo, beganBefore());
    return merge.insert(values, versioning.carried().isEmpty() ? "" : closed, conditions);
  }

  /** The end is given too, since its column may have a default. */
  private Map<String, String> beginning() {
    Map<String, String> values = new LinkedHashMap<>();
    values.put(dialect.quote(versioning.from().name()), atAsFrom);
    values.put(
        dialect.quote(versioning.to().name()),
        "CAST(NULL AS " + versioning.to().type().sql() + ")");
    return values;
  }

  private String beganBefore() {
    return "(" + from + " IS NULL OR " + from + " < " + atAsFrom + ")";
  }

  private String differs(List<Target.Field> fields) {
    return fields.isEmpty()
        ? "1 = 0"
        : fields.stream().map(this::differs).collect(joining(" OR ", "(", ")"));
  }

  /**
   * A staged value goes through the column's type and back, and so is padded or spelled as the
   * stored one is.
   */
  private String differs(Target.Field field) {
    ColumnType type = field.to().type();
    String stored = merge.column("t", field.to());
    String staged = "s." + field.staged();
    String back = "CAST(%s AS " + type.stagedPlainly() + ")";
    return type.stagedPlainly().equals(type.sql())
        ? dialect.differ(stored, staged, type)
        : dialect.differ(back.formatted(stored), back.formatted(dialect.read(staged, type)), type);
  }
}
