package io.flatbed.plugin.database.table;

import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.sql.SQLException;

/**
 * What a pass does about rows that the database refuses. A {@link Load} stops at the first, and so
 * needs no savepoints. The pass after it is a {@link RefusalSearch}, which finds them all and is
 * always rolled back.
 */
sealed interface PassStrategy permits Load, RefusalSearch {
  /** Something done in the transaction. */
  interface Work {
    void run() throws SQLException;
  }

  /** Hears of a refused row. */
  interface Refusals {
    void refused(long row, SQLException error) throws SQLException, IOException;
  }

  boolean mayCommit();

  /**
   * Called before anything is merged.
   *
   * @param onlyStaged whether the transaction has so far changed nothing but work tables
   */
  void beginMerging(boolean onlyStaged) throws SQLException;

  /** Hears of work that no row can be blamed for, which the transaction has done. */
  void did(Work work);

  /** Called after a user's own statements, which may have changed the session's settings. */
  void afterUsersSql() throws SQLException;

  void attempt(RowWork work, Rejects rejects, Refusals refusals) throws SQLException, IOException;

  /**
   * Hears of an error from rows that went straight to their table, and may ask for another pass.
   */
  default void failedOnRows(SQLException error) {}

  /** Called when every row is written, and none was rejected. */
  void finish() throws SQLException;
}
