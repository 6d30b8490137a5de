package io.flatbed.plugin.database.table;

import io.flatbed.api.Remarks;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.database.jdbc.Session;
import io.flatbed.plugin.database.jdbc.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a database refuses, by halving under savepoints, in a transaction that is
 * never committed. A trigger may end that transaction, so what was done in it can be done again.
 */
final class RefusalSearch {
  /** Past the allowance, this many refusals are enough to tell the sender what is wrong. */
  private static final int ENOUGH = 100;

  /** The statements for the staged rows numbered from one number up to another. */
  interface Statements {
    List<String> between(long from, long to);
  }

  /** Hears of a refused row. */
  interface Refusals {
    void refused(long row, SQLException error) throws SQLException, IOException;
  }

  private final Session session;
  private final Remarks remarks;
  private final List<Sql> done = new ArrayList<>();
  private int found;

  RefusalSearch(Session session, Remarks remarks) {
    this.session = session;
    this.remarks = remarks;
  }

  /** Notes a statement that the transaction has run. */
  void did(Sql statement) {
    done.add(statement);
  }

  /** Makes a work table quick to search by a column. */
  void index(String workTable, String column) throws SQLException {
    for (String statement : session.dialect().beforeSearching(workTable, column)) {
      if (!done.contains(Sql.of(statement))) {
        session.execute(statement);
        did(Sql.of(statement));
      }
    }
  }

  /** Writes the rows of a range that the database takes, and reports the others. */
  void halve(long from, long to, Rejects rejects, Statements statements, Refusals refusals)
      throws SQLException, IOException {
    if (found >= ENOUGH && rejects.isPastAllowance()) {
      remarks.note(
          "the search for rows that the database refuses stopped after "
              + ENOUGH
              + "; there may be more");
      return;
    }
    SQLException refusal = from < to ? attempt(statements.between(from, to)) : null;
    if (refusal != null && to - from == 1) {
      found++;
      refusals.refused(from, refusal);
    } else if (refusal != null) {
      long middle = (from + to) >>> 1;
      halve(from, middle, rejects, statements, refusals);
      halve(middle, to, rejects, statements, refusals);
    }
  }

  private @Nullable SQLException attempt(List<String> statements) throws SQLException, IOException {
    Connection connection = session.connection();
    Savepoint start = connection.setSavepoint();
    try {
      session.executeAll(statements);
      statements.forEach(statement -> did(Sql.of(statement)));
      session.dialect().release(connection, start);
      return null;
    } catch (SQLException error) {
      if (!session.dialect().fault(error).blamesRows()) {
        throw error;
      }
      if (!session.dialect().rollBackTo(connection, start)) {
        connection.rollback();
        session.runUsers(done);
      }
      return error;
    }
  }
}
