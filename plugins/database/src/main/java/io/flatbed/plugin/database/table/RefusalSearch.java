package io.flatbed.plugin.database.table;

import io.flatbed.api.Remarks;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.database.jdbc.Session;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a database refuses, by halving under savepoints, in a transaction that is
 * never committed. A trigger may end that transaction, so what was done in it can be done again.
 */
final class RefusalSearch {
  /** Past the allowance, this many refusals are enough to tell the sender what is wrong. */
  private static final int ENOUGH = 100;

  /** Something done in the transaction. */
  interface Work {
    void run() throws SQLException;
  }

  /** The work for the staged rows numbered from one number up to another. */
  interface Attempt {
    Work between(long from, long to) throws SQLException;
  }

  /** Hears of a refused row. */
  interface Refusals {
    void refused(long row, SQLException error) throws SQLException, IOException;
  }

  private final Session session;
  private final Remarks remarks;
  private final List<Work> done = new ArrayList<>();
  private final Set<String> indexes = new HashSet<>();
  private int found;

  RefusalSearch(Session session, Remarks remarks) {
    this.session = session;
    this.remarks = remarks;
  }

  /** Notes what the transaction has done. */
  void did(Work work) {
    done.add(work);
  }

  /** Makes a work table quick to search by a column. */
  void index(String workTable, String column) throws SQLException {
    for (String statement : session.dialect().beforeSearching(workTable, column)) {
      if (indexes.add(statement)) {
        session.execute(statement);
        did(() -> session.execute(statement));
      }
    }
  }

  /**
   * Writes the rows of a range that the database takes, and reports the others.
   *
   * @param cleanUp the statements that undo what a rollback does not, such as a setting of the
   *     session
   */
  void halve(
      long from, long to, Rejects rejects, Attempt attempt, List<String> cleanUp, Refusals refusals)
      throws SQLException, IOException {
    if (found >= ENOUGH && rejects.isPastAllowance()) {
      remarks.note(
          "the search for rows that the database refuses stopped after "
              + ENOUGH
              + "; there may be more");
      return;
    }
    SQLException refusal = from < to ? refusalOf(attempt.between(from, to), cleanUp) : null;
    if (refusal != null && to - from == 1) {
      found++;
      refusals.refused(from, refusal);
    } else if (refusal != null) {
      long middle = (from + to) >>> 1;
      halve(from, middle, rejects, attempt, cleanUp, refusals);
      halve(middle, to, rejects, attempt, cleanUp, refusals);
    }
  }

  private @Nullable SQLException refusalOf(Work work, List<String> cleanUp) throws SQLException {
    Connection connection = session.connection();
    Savepoint start = connection.setSavepoint();
    try {
      work.run();
      did(work);
      session.dialect().release(connection, start);
      return null;
    } catch (SQLException error) {
      if (!RowWrite.blamesRows(error, session.dialect())) {
        throw error;
      }
      boolean alive = session.dialect().rollBackTo(connection, start);
      if (!alive) {
        connection.rollback();
      }
      session.executeAll(cleanUp);
      for (Work earlier : alive ? List.<Work>of() : done) {
        earlier.run();
      }
      return error;
    }
  }
}
