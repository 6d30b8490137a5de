package io.flatbed.plugin.database.jdbc;

import io.flatbed.api.data.Cells;
import io.flatbed.plugin.database.spi.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Gathers batches for a table, and sends them when they are worth a round trip. */
public final class BulkLoad {
  private static final int MOST_BATCHES_PER_TRIP = 8;

  private final Session session;
  private final String table;
  private final List<TableColumn> columns;
  private final List<List<Cells>> held = new ArrayList<>();
  private int batchesPerTrip = 2;
  private long rows;

  public BulkLoad(Session session, String table, List<TableColumn> columns) {
    this.session = session;
    this.table = table;
    this.columns = columns;
  }

  public void add(List<Cells> batch) throws SQLException {
    held.add(batch);
    rows += batch.get(0).size();
    // The first trips are short, so that the database starts early.
    if (held.size() >= batchesPerTrip) {
      batchesPerTrip = Math.min(2 * batchesPerTrip, MOST_BATCHES_PER_TRIP);
      send();
    }
  }

  /** Sends what is held, and waits until the database has it all. */
  public void flush() throws SQLException {
    send();
    session.awaitLoad();
  }

  private void send() throws SQLException {
    if (!held.isEmpty()) {
      session.load(table, columns, List.copyOf(held));
      held.clear();
    }
  }

  public long rows() {
    return rows;
  }
}
