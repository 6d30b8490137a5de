package io.flatbed.plugin.database.table;

import io.flatbed.api.problem.Rejects;
import io.flatbed.api.problem.ReplayException;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.function.Consumer;

/** An ordinary pass, which writes all rows at once and gives up if the database refuses any. */
final class Load implements PassStrategy {
  private final Session session;
  private final Consumer<SQLException> forTheSearch;

  Load(Session session, Consumer<SQLException> forTheSearch) {
    this.session = session;
    this.forTheSearch = forTheSearch;
  }

  @Override
  public boolean mayCommit() {
    return true;
  }

  @Override
  public void beginMerging(boolean onlyStaged) {}

  @Override
  public void did(Work work) {}

  @Override
  public void afterUsersSql() {}

  @Override
  public void attempt(RowWork work, Rejects rejects, Refusals refusals) throws SQLException {
    run(work.onAll());
  }

  @Override
  public void finish() throws SQLException {
    run(() -> session.executeAll(session.dialect().checkConstraintsNow()));
  }

  @Override
  public void failedOnRows(SQLException error) {
    if (RowWrite.blamesRows(error, session.dialect())) {
      session.taint();
      forTheSearch.accept(error);
      throw new ReplayException(error);
    }
  }

  private void run(Work work) throws SQLException {
    try {
      work.run();
    } catch (SQLException e) {
      failedOnRows(e);
      throw e;
    }
  }
}
