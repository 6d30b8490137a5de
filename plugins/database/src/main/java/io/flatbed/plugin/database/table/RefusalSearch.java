package io.flatbed.plugin.database.table;

import io.flatbed.api.Remarks;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.database.spi.session.Session;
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
final class RefusalSearch implements PassStrategy {
  /** Past the allowance, this many refusals are enough to tell the sender what is wrong. */
  private static final int ENOUGH = 100;

  private final Session session;
  private final Remarks remarks;
  private final SQLException sought;
  private final List<Work> done = new ArrayList<>();
  private final Set<String> indexes = new HashSet<>();
  private int found;

  /** The error is the one that ended the pass before. */
  RefusalSearch(Session session, Remarks remarks, SQLException sought) {
    this.session = session;
    this.remarks = remarks;
    this.sought = sought;
  }

  @Override
  public boolean mayCommit() {
    return false;
  }

  /**
   * Commits the work tables if it can, to outlive the rollbacks. Where they do not, it finds fewer
   * rows.
   */
  @Override
  public void beginMerging(boolean onlyStaged) throws SQLException {
    session.taint();
    if (onlyStaged) {
      session.commit();
    }
    session.executeAll(session.dialect().survivingRefusals());
    Work checkingAtOnce = () -> session.executeAll(session.dialect().checkConstraintsNow());
    checkingAtOnce.run();
    did(checkingAtOnce);
  }

  @Override
  public void did(Work work) {
    done.add(work);
  }

  @Override
  public void afterUsersSql() throws SQLException {
    session.executeAll(session.dialect().survivingRefusals());
  }

  @Override
  public void attempt(RowWork work, Rejects rejects, Refusals refusals)
      throws SQLException, IOException {
    WorkTables tables = work.tables();
    for (String part : tables.parts()) {
      index(part, "n");
    }
    if (!tables.target.key().isEmpty()) {
      index(tables.repeats, "n");
      index(tables.repeats, "kept");
      index(tables.found, "n");
    }
    if (work.parent() != null) {
      index(work.parent().keys, "n");
    }
    halve(0, work.rows(), work, rejects, refusals);
  }

  @Override
  public void finish() {
    throw new RejectedException(
        List.of(
            Problem.of(
                    "refused",
                    "the database refuses the rows together, though no one of them alone")
                .withDetail(session.dialect().message(sought))));
  }

  /** Makes a work table quick to search by a column. */
  private void index(String workTable, String column) throws SQLException {
    for (String statement : session.dialect().beforeSearching(workTable, column)) {
      if (indexes.add(statement)) {
        session.execute(statement);
        did(() -> session.execute(statement));
      }
    }
  }

  /** Writes the rows of a range that the database takes, and reports the others. */
  private void halve(long from, long to, RowWork work, Rejects rejects, Refusals refusals)
      throws SQLException, IOException {
    if (found >= ENOUGH && rejects.isPastAllowance()) {
      remarks.note(
          "the search for rows that the database refuses stopped after "
              + ENOUGH
              + "; there may be more");
      return;
    }
    SQLException refusal = from < to ? refusalOf(work.between(from, to), work.cleanUp()) : null;
    if (refusal != null && to - from == 1) {
      found++;
      refusals.refused(from, refusal);
    } else if (refusal != null) {
      long middle = (from + to) >>> 1;
      halve(from, middle, work, rejects, refusals);
      halve(middle, to, work, rejects, refusals);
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
