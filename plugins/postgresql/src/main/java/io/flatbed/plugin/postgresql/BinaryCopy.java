package io.flatbed.plugin.postgresql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.data.Cells;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows that {@link BinaryRows} has packed, in one COPY. */
final class BinaryCopy {
  private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
  private static final byte[] TRAILER = {-1, -1};

  private BinaryCopy() {}

  /** The target is a table with its list of columns. */
  static void into(String target, Iterator<List<Cells>> batches, Connection connection)
      throws SQLException {
    CopyIn copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + target + " FROM STDIN (FORMAT binary)");
    try {
      copy.writeToCopy(HEADER, 0, HEADER.length);
      while (batches.hasNext()) {
        send(batches.next().get(0), copy);
      }
      copy.writeToCopy(TRAILER, 0, TRAILER.length);
      copy.endCopy();
    } finally {
      // With a copy still open, the rollback would hang.
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    }
  }

  /** Sends each run of rows that lie together as one message. */
  private static void send(Cells rows, CopyIn copy) throws SQLException {
    int first = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (row + 1 == rows.size() || rows.start(row + 1) != rows.end(row)) {
        copy.writeToCopy(rows.bytes(), rows.start(first), rows.end(row) - rows.start(first));
        first = row + 1;
      }
    }
  }
}
