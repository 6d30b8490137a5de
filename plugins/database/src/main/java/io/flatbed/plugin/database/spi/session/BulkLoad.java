package io.flatbed.plugin.database.spi.session;

import io.flatbed.api.data.Cells;
import io.flatbed.plugin.database.spi.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends batches to a table. While the session loads another, it gathers them until they are worth
 * the round trips that switching tables takes.
 */
public final class BulkLoad {
  private static final long MOST_HELD_BYTES = 6 << 20;

  private final Session session;
  private final String table;
  private final List<TableColumn> columns;
  private final List<List<Cells>> held = new ArrayList<>();
  private long heldBytes;
  private long rows;

  public BulkLoad(Session session, String table, List<TableColumn> columns) {
    this.session = session;
    this.table = table;
    this.columns = columns;
  }

  public void add(List<Cells> batch) throws SQLException {
    addPacked(pack(batch));
  }

  /** Does the part of {@link #add} that is safe for any thread. */
  public List<Cells> pack(List<Cells> batch) {
    return session.dialect().pack(columns, batch);
  }

  public void addPacked(List<Cells> batch) throws SQLException {
    held.add(batch);
    rows += batch.get(0).size();
    if (session.isLoadingOtherThan(this)) {
      heldBytes += memoryOf(batch);
      if (heldBytes < MOST_HELD_BYTES) {
        return;
      }
    }
    send();
  }

  /** Sends what is held, and waits until the database has it all. */
  public void flush() throws SQLException {
    send();
    session.awaitLoad();
  }

  private void send() throws SQLException {
    for (List<Cells> batch : held) {
      session.load(this, batch);
    }
    held.clear();
    heldBytes = 0;
  }

  /** Columns may share an array, which then counts once. */
  private static long memoryOf(List<Cells> batch) {
    return batch.stream().map(Cells::bytes).distinct().mapToLong(bytes -> bytes.length).sum()
        + 2L * Integer.BYTES * batch.size() * batch.get(0).size();
  }

  String table() {
    return table;
  }

  List<TableColumn> columns() {
    return columns;
  }

  public long rows() {
    return rows;
  }
}
