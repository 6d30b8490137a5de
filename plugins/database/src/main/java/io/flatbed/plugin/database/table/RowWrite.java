package io.flatbed.plugin.database.table;

import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

/**
 * Statements that write some staged rows to a table. A row that the database passes over in
 * silence, as it does under IGNORE_DUP_KEY or row security, counts as refused.
 *
 * @param sent how many rows they are given
 */
record RowWrite(Table table, List<String> statements, long sent, boolean inserts) {
  @SuppressWarnings("serial") // Never serialized.
  private static final class Dropped extends SQLException {
    Dropped() {
      super(
          "the database passed over it without an error, as a trigger, a policy or an index with"
              + " IGNORE_DUP_KEY can");
    }
  }

  /** Whether an error of such statements means that some of their rows are bad. */
  static boolean blamesRows(SQLException error, Dialect dialect) {
    return error instanceof Dropped || dialect.fault(error).blamesRows();
  }

  /**
   * Gives how many rows were written, which only an intercepted table may make fewer than were
   * sent.
   */
  long run(Session session) throws SQLException {
    OptionalLong before =
        inserts && table.intercepted()
            ? session.dialect().rowsWritten(session.connection())
            : OptionalLong.empty();
    long written = -1;
    for (String statement : statements) {
      written = Math.max(written, session.execute(statement).orElse(-1));
    }
    if (written < 0) {
      throw Session.noCount();
    }
    if (written < sent
        && (!table.intercepted()
            || (before.isPresent()
                && session.dialect().rowsWritten(session.connection()).orElseThrow()
                        - before.getAsLong()
                    < sent))) {
      throw new Dropped();
    }
    return written;
  }
}
