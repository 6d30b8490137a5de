package io.flatbed.plugin.database.table;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work on those rows of a target that meet some conditions, which the database may refuse.
 *
 * @param rows how many rows the sink was given, which are numbered from 0
 * @param cleanUp the statements that undo what a rollback does not, such as a setting of the
 *     session
 */
record RowWork(
    WorkTables tables,
    @Nullable WorkTables parent,
    long rows,
    List<String> conditions,
    Statements statements,
    List<String> cleanUp) {
  /** The work for the rows that meet some conditions. */
  interface Statements {
    PassStrategy.Work where(List<String> conditions) throws SQLException;
  }

  PassStrategy.Work onAll() throws SQLException {
    return statements.where(conditions);
  }

  /** The work for the rows numbered from one number up to another. */
  PassStrategy.Work between(long from, long to) throws SQLException {
    return statements.where(
        Stream.concat(conditions.stream(), Stream.of("s.n >= " + from + " AND s.n < " + to))
            .toList());
  }
}
