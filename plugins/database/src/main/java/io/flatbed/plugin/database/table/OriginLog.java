package io.flatbed.plugin.database.table;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Origin;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The origin of each row that a sink has staged, on disk, found again by the row's number. */
final class OriginLog implements Closeable {
  private static final int ENTRY = 2 * Long.BYTES;

  private final FileChannel file;
  private long rows;

  OriginLog(Path scratch) throws IOException {
    file = FileChannel.open(scratch, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  /** Numbers the rows of a batch, and gives the first number. */
  long add(Batch batch) throws IOException {
    ByteBuffer entries = ByteBuffer.allocate(ENTRY * batch.size());
    for (int row = 0; row < batch.size(); row++) {
      Origin origin = batch.origin(row);
      entries.putLong(origin.record()).putLong(origin.line());
    }
    entries.flip();
    while (entries.hasRemaining()) {
      file.write(entries);
    }
    rows += batch.size();
    return rows - batch.size();
  }

  long rows() {
    return rows;
  }

  Origin of(long row) throws IOException {
    ByteBuffer entry = ByteBuffer.allocate(ENTRY);
    while (entry.hasRemaining()) {
      if (file.read(entry, row * ENTRY + entry.position()) < 0) {
        throw new EOFException("no row " + row + " was staged");
      }
    }
    return new Origin(entry.getLong(0), entry.getLong(Long.BYTES));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
