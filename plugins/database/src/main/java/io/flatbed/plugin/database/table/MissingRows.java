package io.flatbed.plugin.database.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.TableCounts;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What one sink's {@code missing} does: to the rows within its scope that no sink of the delivery
 * had a key for, and to those that return.
 */
final class MissingRows {
  private final MissingOptions options;
  private final TableWriter writer;
  private final Target top;
  private final Constants constants;
  private final DeliveryTransaction transaction;
  private final Dialect dialect;
  private final List<TableColumn> marks;

  /** The marks whose values are the same in every delivery. */
  private final List<TableColumn> steadyMarks;

  private long liveBefore;

  MissingRows(
      MissingOptions options,
      TableWriter writer,
      Target top,
      Constants constants,
      DeliveryTransaction transaction) {
    this.options = options;
    this.writer = writer;
    this.top = top;
    this.constants = constants;
    this.transaction = transaction;
    dialect = transaction.session().dialect();
    marks = options.set().keySet().stream().map(top.table()::column).toList();
    steadyMarks =
        options.set().entrySet().stream()
            .filter(mark -> mark.getValue().placeholders().isEmpty())
            .map(mark -> top.table().column(mark.getKey()))
            .toList();
    if (!marks.isEmpty()
        && steadyMarks.isEmpty()
        && marks.stream()
            .anyMatch(
                mark ->
                    !mark.nullable()
                        || mark.fill() != TableColumn.Fill.NOTHING
                        || top.fieldFor(mark).isPresent())) {
      throw new PipelineException(
          "missing: nothing would tell a marked row from another; also set a column to a fixed"
              + " value");
    }
  }

  /** Acts for all the sinks of one table, unless too many rows would go. */
  static void prune(List<MissingRows> ofOneTable, Context context) throws SQLException {
    MissingRows first = ofOneTable.get(0);
    long lacking = 0;
    long live = 0;
    for (MissingRows rows : ofOneTable) {
      lacking += rows.count(rows.isLacking("t"));
      live += rows.liveBefore;
    }
    for (MissingRows rows : ofOneTable) {
      if (rows.options.atMost().isExceeded(lacking, live) && !context.isForced()) {
        throw new RejectedException(
            "too-many-missing",
            String.format(
                Locale.ROOT,
                "%,d of the %,d rows of %s are not in the delivery, which is more than %s; send the"
                    + " whole file",
                lacking,
                live,
                first.top.name(),
                rows.options.atMost()),
            "if they are really gone, run with --force or raise missing.at-most");
      }
    }
    for (MissingRows rows : lacking == 0 ? List.<MissingRows>of() : ofOneTable) {
      rows.act();
    }
  }

  /**
   * Called before the sink writes: counts the rows that could go, and takes the marks off those
   * that return.
   */
  void beforeWriting() throws SQLException {
    liveBefore = count(isLive("t"));
    String defaults =
        marks.stream()
            .filter(mark -> top.fieldFor(mark).isEmpty())
            .map(mark -> dialect.quote(mark.name()) + " = DEFAULT")
            .collect(joining(", "));
    if (!defaults.isEmpty()) {
      transaction.change(
          dialect.updateWhere(
              top.table().sql(),
              defaults,
              isCurrent("t")
                  + " AND "
                  + isMarked("t")
                  + " AND "
                  + writer.sql(top).isStaged("t", top.key())));
    }
  }

  boolean deletes() {
    return options.deletes();
  }

  private void act() throws SQLException {
    Target.Versioning versioning = top.versioning();
    if (options.deletes() && versioning == null) {
      new Removal(writer).deleteWhere(isLacking(Removal.TOP));
      return;
    }
    List<TableColumn> columns =
        options.deletes() ? List.of(requireNonNull(versioning).to()) : marks;
    String values =
        columns.stream()
            .map(column -> dialect.quote(column.name()) + " = " + constants.of(column))
            .collect(joining(", "));
    long changed =
        transaction.change(dialect.updateWhere(top.table().sql(), values, isLacking("t")));
    writer.context().remarks().table(new TableCounts(top.name(), 0, changed, 0, 0));
    writer
        .context()
        .remarks()
        .note(
            String.format(
                Locale.ROOT,
                "%s: %,d missing %s %s",
                top.name(),
                changed,
                changed == 1 ? "row was" : "rows were",
                options.deletes() ? "closed" : "marked"));
  }

  private String isLacking(String alias) {
    StringJoiner all = new StringJoiner(" AND ").add(isLive(alias));
    for (TableWriter other : transaction.writers()) {
      for (Target target : other.top().andBelow()) {
        if (target.table().sql().equals(top.table().sql())) {
          all.add(
              "NOT "
                  + other
                      .sql(target)
                      .isStaged(
                          alias,
                          top.key().stream().map(field -> keyField(target, field.to())).toList()));
        }
      }
    }
    return all.toString();
  }

  private Target.Field keyField(Target other, TableColumn column) {
    return other
        .fieldFor(column)
        .orElseThrow(
            () ->
                new PipelineException(
                    "another sink writes "
                        + top.name()
                        + " without "
                        + column.name()
                        + ", so its rows would count as missing; give it the whole key"));
  }

  /** A row that lies in the scope of several sinks is the first one's. */
  private String isLive(String alias) {
    List<TableWriter> earlier =
        transaction.writersOf(top.table()).stream()
            .takeWhile(other -> !other.equals(writer))
            .filter(other -> other.missing().isPresent())
            .toList();
    return writer.inScope(alias, earlier)
        + " AND "
        + isCurrent(alias)
        + (marks.isEmpty() ? "" : " AND NOT " + isMarked(alias));
  }

  /** A version that began after the delivery's time is none that it could have had. */
  private String isCurrent(String alias) {
    Target.Versioning versioning = top.versioning();
    if (versioning == null) {
      return "1 = 1";
    }
    String from = column(alias, versioning.from());
    return "%s IS NULL AND (%s IS NULL OR %s <= %s)"
        .formatted(column(alias, versioning.to()), from, from, constants.of(versioning.from()));
  }

  /** It is never unknown. A mark such as the time tells only by being there. */
  private String isMarked(String alias) {
    Stream<String> tests =
        steadyMarks.isEmpty()
            ? marks.stream().map(mark -> column(alias, mark) + " IS NOT NULL")
            : steadyMarks.stream()
                .map(
                    mark ->
                        column(alias, mark)
                            + (constants.isNull(mark)
                                ? " IS NULL"
                                : " IS NOT NULL AND "
                                    + column(alias, mark)
                                    + " = "
                                    + constants.of(mark)));
    return tests.collect(joining(" AND ", "(", ")"));
  }

  private String column(String alias, TableColumn column) {
    return alias + "." + dialect.quote(column.name());
  }

  private long count(String condition) throws SQLException {
    return transaction
        .session()
        .count("SELECT COUNT(*) FROM " + top.table().sql() + " AS t WHERE " + condition);
  }
}
