package io.flatbed.plugin.database.table;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.TableCounts;
import io.flatbed.plugin.database.spi.Dialect;
import java.sql.SQLException;
import java.util.List;

/** Deletes rows of a sink's top table, and first those below that belong to them. */
record Removal(TableWriter writer) {
  /** What a condition calls the top table. */
  static final String TOP = "t0";

  /**
   * Deletes the rows within the sink's scope, but for those that an earlier replace in this
   * delivery has put there.
   */
  void deleteInScope() throws SQLException {
    List<TableWriter> earlier =
        writer.transaction().writersOf(writer.top().table()).stream()
            .takeWhile(other -> !other.equals(writer))
            .filter(TableWriter::replaces)
            .toList();
    if (earlier.stream().noneMatch(other -> other.top().scope().isEmpty())) {
      deleteWhere(writer.inScope(TOP, earlier));
    }
  }

  void deleteWhere(String condition) throws SQLException {
    List<Target> targets = writer.top().andBelow();
    Dialect dialect = writer.transaction().session().dialect();
    long[] deleted = new long[targets.size()];
    for (int position = targets.size() - 1; position >= 0; position--) {
      Target target = targets.get(position);
      deleted[position] =
          writer
              .transaction()
              .change(
                  dialect.delete(
                      target.table().sql(), "t" + position, goes(target, condition, dialect)));
    }
    targets.forEach(
        target ->
            writer
                .context()
                .remarks()
                .table(new TableCounts(target.name(), 0, 0, deleted[target.position()], 0)));
  }

  private String goes(Target target, String ofTheTop, Dialect dialect) {
    if (!target.isChild()) {
      return ofTheTop;
    }
    Target parent = writer.top().andBelow().get(target.parent());
    String belongs =
        target.linksToParent().stream()
            .map(
                link ->
                    "t%d.%s = t%d.%s"
                        .formatted(
                            parent.position(),
                            dialect.quote(link.key().name()),
                            target.position(),
                            dialect.quote(link.column().name())))
            .collect(joining(" AND "));
    return "EXISTS (SELECT 1 FROM %s AS t%d WHERE %s AND %s)"
        .formatted(
            parent.table().sql(), parent.position(), belongs, goes(parent, ofTheTop, dialect));
  }
}
