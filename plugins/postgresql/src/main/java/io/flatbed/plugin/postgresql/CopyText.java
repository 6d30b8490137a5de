package io.flatbed.plugin.postgresql;

import io.flatbed.api.data.Cells;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.copy.CopyIn;

/** Sends rows in COPY's text format, straight from their bytes. */
final class CopyText {
  private static final int BUFFER = 64 * 1024;
  private static final byte[] ESCAPES = new byte[256];

  static {
    ESCAPES['\\'] = '\\';
    ESCAPES['\t'] = 't';
    ESCAPES['\n'] = 'n';
    ESCAPES['\r'] = 'r';
  }

  private final CopyIn copy;
  private byte[] buffer = new byte[BUFFER];
  private int used;

  CopyText(CopyIn copy) {
    this.copy = copy;
  }

  void write(List<List<Cells>> batches) throws SQLException {
    for (List<Cells> batch : batches) {
      Cells[] columns = batch.toArray(Cells[]::new);
      for (int row = 0; row < columns[0].size(); row++) {
        for (Cells cells : columns) {
          add(cells, row);
        }
        buffer[used - 1] = '\n';
      }
    }
    send();
  }

  /** Adds a value and a tab. */
  private void add(Cells cells, int row) throws SQLException {
    int room = 2 * cells.length(row) + 3;
    if (room > buffer.length - used) {
      send();
      buffer = room > buffer.length ? new byte[room] : buffer;
    }
    byte[] out = buffer;
    int at = used;
    if (cells.isNull(row)) {
      out[at++] = '\\';
      out[at++] = 'N';
    }
    byte[] bytes = cells.bytes();
    for (int from = cells.start(row), end = cells.end(row); from < end; from++) {
      byte escape = ESCAPES[bytes[from] & 0xFF];
      if (escape == 0) {
        out[at++] = bytes[from];
      } else {
        out[at++] = '\\';
        out[at++] = escape;
      }
    }
    out[at++] = '\t';
    used = at;
  }

  private void send() throws SQLException {
    if (used > 0) {
      copy.writeToCopy(buffer, 0, used);
      used = 0;
    }
  }
}
