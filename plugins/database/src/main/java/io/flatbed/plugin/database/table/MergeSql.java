package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.Update;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that take one target's rows from its {@link WorkTables} to its table. In them,
 * {@code s} is a staged row, {@code p} what its parent hands down, and {@code t} a row of the
 * table.
 */
final class MergeSql {
  private final Dialect dialect;
  private final WorkTables tables;
  private final @Nullable WorkTables parent;
  private final Target target;
  private final Target top;

  MergeSql(Dialect dialect, WorkTables tables, @Nullable WorkTables parent, Target top) {
    this.dialect = dialect;
    this.tables = tables;
    this.parent = parent;
    this.target = tables.target;
    this.top = top;
  }

  /** The condition that the database would store another value for a field than the staged one. */
  static String wouldChange(Target.Field field) {
    return "NOT ("
        + requireNonNull(field.to().type().fits()).replace(ColumnType.VALUE, "s." + field.staged())
        + ")";
  }

  // Repeated keys

  /**
   * Counts the different keys, where that is far quicker than grouping by them: for one whole
   * number.
   */
  Optional<String> countKeys() {
    Target.Field first = target.key().get(0);
    return target.key().size() == 1
            && !target.isChild()
            && !tables.hasNulls(first)
            && first.to().type().holds().kind() == Type.Kind.INTEGER
        ? Optional.of(
            "SELECT COUNT(DISTINCT %s) FROM %s AS s".formatted(read("s", first), tables.rows()))
        : Optional.empty();
  }

  /** Lists the row to keep for each key that is repeated. */
  String listKept() {
    String kept = target.options().repeats() == TableOptions.Repeats.LAST ? "MAX(s.n)" : "MIN(s.n)";
    String key =
        Stream.concat(
                target.isChild() ? Stream.of("s.pn") : Stream.empty(),
                target.key().stream().map(field -> read("s", field)))
            .collect(joining(", "));
    return "INSERT INTO %s (n, kept) SELECT %s, %s FROM %s AS s GROUP BY %s HAVING COUNT(*) > 1"
        .formatted(tables.repeats, kept, kept, tables.rows(), key);
  }

  /** Adds the other rows of those keys. */
  String listRepeats() {
    String sameKey =
        Stream.concat(
                target.isChild() ? Stream.of("s.pn = k.pn") : Stream.empty(),
                target.key().stream()
                    .map(field -> equal(read("s", field), read("k", field), field)))
            .collect(joining(" AND "));
    return "INSERT INTO %s (n, kept) SELECT s.n, k.n FROM %s AS r INNER JOIN %s AS k ON k.n = r.n INNER JOIN %s AS s ON %s WHERE s.n <> k.n"
        .formatted(tables.repeats, tables.repeats, tables.rows(), tables.rows(), sameKey);
  }

  /** Selects every row of the keys whose rows differ in any of these fields. */
  String disagreeing(List<Target.Field> fields) {
    String differ =
        fields.stream()
            .map(
                field ->
                    dialect.differ("a." + field.staged(), "k." + field.staged(), field.to().type()))
            .collect(joining(" OR "));
    return repeatsWhere(
        "r.kept IN (SELECT d.kept FROM %s AS d INNER JOIN %s AS a ON a.n = d.n INNER JOIN %s AS k ON k.n = d.kept WHERE %s)"
            .formatted(tables.repeats, tables.rows(), tables.rows(), differ));
  }

  /** Selects every row that shares its key with a kept one. */
  String repeatsOf(long kept) {
    return repeatsWhere("r.kept = " + kept + " AND r.n <> r.kept");
  }

  /** Hangs the rows of repeated parents on the parent that is kept. */
  String adopt() {
    return dialect.update(
        new Update(
            tables.parts().get(0),
            Map.of("pn", "r.kept"),
            requireNonNull(parent).repeats + " AS r",
            "t.pn = r.n",
            List.of("r.n <> r.kept")));
  }

  String isKept() {
    return "NOT EXISTS (SELECT 1 FROM "
        + tables.repeats
        + " AS r WHERE r.n = s.n AND r.kept <> r.n)";
  }

  // Keys that the table has

  String listFound() {
    return "INSERT INTO %s (n) SELECT s.n FROM %s INNER JOIN %s AS t%s ON %s"
        .formatted(tables.found, from(), target.table().sql(), dialect.holdHint(), match());
  }

  /** Counts the found rows that meet conditions on their numbers. A row may be found twice. */
  String countFound(List<String> conditions) {
    return "SELECT COUNT(DISTINCT s.n) FROM " + tables.found + " AS s" + where(conditions);
  }

  String isFound() {
    return "EXISTS (SELECT 1 FROM " + tables.found + " AS f WHERE f.n = s.n)";
  }

  /** Selects the staged rows that meet all the conditions. */
  String rowsWhere(List<String> conditions) {
    return "SELECT s.n, s.last_n FROM " + tables.rows() + " AS s" + where(conditions);
  }

  String count(List<String> conditions) {
    return "SELECT COUNT(*) FROM " + tables.rows() + " AS s" + where(conditions);
  }

  // Writing

  List<String> insert(List<String> conditions) {
    return insert(Map.of(), "", conditions);
  }

  /** Also fills some further columns, by their quoted names, perhaps from a further table. */
  List<String> insert(Map<String, String> further, String join, List<String> conditions) {
    Map<String, String> values = values(target.fields());
    values.putAll(further);
    target.links().forEach(link -> values.put(dialect.quote(link.column().name()), handed(link)));

    String query =
        "SELECT "
            + String.join(", ", values.values())
            + " FROM "
            + from()
            + join
            + where(conditions)
            + order();
    return dialect.insert(
        target.table(), String.join(", ", values.keySet()), query, target.keptIdentities());
  }

  /**
   * Identities follow the file. Where no default could tell the order either, the key's is taken,
   * in which its index fills fastest.
   */
  private String order() {
    List<TableColumn.Fill> fills =
        target.table().columns().stream().map(TableColumn::fill).toList();
    if (fills.contains(TableColumn.Fill.IDENTITY)) {
      return " ORDER BY s.n";
    }
    return target.key().isEmpty() || fills.contains(TableColumn.Fill.DEFAULT)
        ? ""
        : target.key().stream()
            .map(field -> "s." + field.staged())
            .collect(joining(", ", " ORDER BY ", ""));
  }

  /** The fields that an update sets. */
  List<Target.Field> updated() {
    return target.others().stream()
        .filter(field -> field.to().fill() != TableColumn.Fill.IDENTITY)
        .toList();
  }

  List<String> update(List<String> conditions) {
    return update(values(updated()), conditions);
  }

  List<String> update(Map<String, String> values, List<String> conditions) {
    Update update = new Update(target.table().sql(), values, from(), match(), conditions);
    return List.of(
        target.table().intercepted() ? dialect.updateIntercepted(update) : dialect.update(update));
  }

  /**
   * The condition that a row of the table, under an alias, has the same values in these fields as
   * some staged row.
   */
  String isStaged(String alias, List<Target.Field> fields) {
    return fields.isEmpty()
        ? "1 = 1"
        : "EXISTS (SELECT 1 FROM " + tables.rows() + " AS s WHERE " + same(alias, fields) + ")";
  }

  /** Selects the rows whose key another opening of the sink had with other values. */
  String disagreeingWith(WorkTables earlier) {
    List<String> sameKey = new ArrayList<>();
    List<String> differ = new ArrayList<>(List.of("1 = 0"));
    for (Target.Field field : target.fields()) {
      earlier
          .target
          .fieldFor(field.to())
          .ifPresent(
              theirs -> {
                if (field.inKey()) {
                  sameKey.add(equal(read("e", theirs), read("s", field), field));
                } else {
                  differ.add(
                      dialect.differ(
                          "e." + theirs.staged(), "s." + field.staged(), field.to().type()));
                }
              });
    }
    return "SELECT DISTINCT s.n, s.last_n FROM %s AS s INNER JOIN %s AS e ON %s WHERE %s"
        .formatted(
            tables.rows(),
            earlier.rows(),
            String.join(" AND ", sameKey),
            String.join(" OR ", differ));
  }

  // Handing keys down

  String listKeys(List<String> conditions) {
    String values =
        tables.handedDown.values().stream()
            .map(
                link ->
                    link.ancestor() == target.position()
                        ? column("t", link.key())
                        : "p." + link.handedDown(top))
            .collect(joining(", "));
    return "INSERT INTO %s (n, %s) SELECT s.n, %s FROM %s INNER JOIN %s AS t ON %s%s"
        .formatted(
            tables.keys,
            String.join(", ", tables.handedDown.keySet()),
            values,
            from(),
            target.table().sql(),
            match(),
            where(conditions));
  }

  String hasSeveralKeys() {
    return "s.n IN (SELECT k.n FROM " + tables.keys + " AS k GROUP BY k.n HAVING COUNT(*) > 1)";
  }

  String hasNoKey() {
    return "NOT EXISTS (SELECT 1 FROM " + tables.keys + " AS k WHERE k.n = s.n)";
  }

  private String repeatsWhere(String condition) {
    return "SELECT s.n, s.last_n FROM %s AS r INNER JOIN %s AS s ON s.n = r.n WHERE %s"
        .formatted(tables.repeats, tables.rows(), condition);
  }

  private String from() {
    return tables.rows()
        + " AS s"
        + (parent == null ? "" : " INNER JOIN " + parent.keys + " AS p ON p.n = s.pn");
  }

  /** The condition that {@code t} is the row of {@code s}; of several versions, the current one. */
  String match() {
    Target.Versioning versioning = target.versioning();
    return sameKey()
        + (versioning == null ? "" : " AND " + column("t", versioning.to()) + " IS NULL");
  }

  String sameKey() {
    return Stream.concat(
            target.linksToParent().stream()
                .map(link -> column("t", link.column()) + " = " + handed(link)),
            Stream.of(same("t", target.key())))
        .collect(joining(" AND "));
  }

  private String same(String alias, List<Target.Field> fields) {
    return fields.stream()
        .map(field -> equal(column(alias, field.to()), read("s", field), field))
        .collect(joining(" AND "));
  }

  private Map<String, String> values(List<Target.Field> fields) {
    Map<String, String> values = new LinkedHashMap<>();
    fields.forEach(field -> values.put(dialect.quote(field.to().name()), read("s", field)));
    return values;
  }

  private String equal(String left, String right, Target.Field field) {
    return tables.hasNulls(field) ? dialect.sameOrBothNull(left, right) : left + " = " + right;
  }

  private String read(String alias, Target.Field field) {
    return dialect.read(alias + "." + field.staged(), field.to().type());
  }

  private String handed(Target.Link link) {
    return dialect.read("p." + link.handedDown(top), link.type());
  }

  String column(String alias, TableColumn column) {
    return alias + "." + dialect.quote(column.name());
  }

  static String where(List<String> conditions) {
    return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
  }
}
