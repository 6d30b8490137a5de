package io.flatbed.plugin.distinct;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Gathering;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.PackedRows;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.problem.Rejects;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A distinct in one pass. Only the keys are sorted. The rows wait in a file, and are read back in
 * their order.
 */
final class Sieve implements Gathering {
  private static final int BUFFER = 64 * 1024;

  private final Schema columns;
  private final List<Column> by;
  private final Distinct.Keep keep;
  private final Sorter numbersByKey;
  private final Path file;
  private final DataOutputStream out;
  private @Nullable DataInputStream in;

  /** A bit for each row. */
  private long[] kept = {};

  private long written;
  private long read;

  Sieve(Schema columns, List<Column> by, Distinct.Keep keep, Sorter numbersByKey, Path file)
      throws IOException {
    this.columns = columns;
    this.by = by;
    this.keep = keep;
    this.numbersByKey = numbersByKey;
    this.file = file;
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER));
  }

  @Override
  public Schema output() {
    return columns;
  }

  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    return batch.with(List.of(SortKeys.of(batch, by), PackedRows.pack(batch)));
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    Cells rows = prepared.columns().get(1);
    for (int row = 0; row < prepared.size(); row++) {
      numbersByKey.add(
          prepared.columns().get(0).copy(row),
          ByteBuffer.allocate(Long.BYTES).putLong(written++).array());
      out.writeInt(rows.length(row));
      out.write(rows.bytes(), rows.start(row), rows.length(row));
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    out.close();
    kept = new long[Math.toIntExact(written / Long.SIZE + 1)];
    Sorter.Cursor sorted = numbersByKey.sorted();
    for (boolean more = sorted.next(); more; ) {
      byte[] key = sorted.key();
      byte[] chosen = sorted.value();
      while ((more = sorted.next()) && Arrays.equals(key, sorted.key())) {
        chosen = keep == Distinct.Keep.LAST ? sorted.value() : chosen;
      }
      long number = ByteBuffer.wrap(chosen).getLong();
      kept[(int) (number / Long.SIZE)] |= bitOf(number);
    }
    in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER));
  }

  @Override
  public @Nullable Batch next() throws IOException {
    PackedRows rows = new PackedRows(columns.columns().size());
    for (DataInputStream from = requireNonNull(in); read < written && !rows.isFull(); read++) {
      byte[] row = new byte[from.readInt()];
      from.readFully(row);
      if ((kept[(int) (read / Long.SIZE)] & bitOf(read)) != 0) {
        rows.add(row);
      }
    }
    return rows.build();
  }

  private static long bitOf(long number) {
    return 1L << (number % Long.SIZE);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (in != null) {
        in.close();
      }
    } finally {
      Files.deleteIfExists(file);
    }
  }
}
