package io.flatbed.api.data;

import io.flatbed.api.Sorter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each row, with its origin, into bytes for a {@link io.flatbed.api.Sorter} or a scratch
 * file, and builds batches of such rows again.
 */
public final class PackedRows {
  private static final int MOST_ROWS = 4096;
  private static final int ENOUGH_BYTES = 256 * 1024;
  private static final int MORE = 0x80;

  private final int columns;
  private final int mostRows;
  private final long[] records;
  private final long[] lines;
  private final int[] bounds;
  private byte[] bytes = new byte[4096];
  private int size;

  // Byte 0 stays unused, so that an empty string does not end at 0 as a null does.
  private int position = 1;

  /** Starts a batch of rows that have so many columns, on one thread. */
  public PackedRows(int columns) {
    this.columns = columns;
    mostRows =
        Math.max(1, Math.min(MOST_ROWS, ENOUGH_BYTES / Math.max(1, Integer.BYTES * columns)));
    records = new long[mostRows];
    lines = new long[mostRows];
    bounds = new int[2 * columns * mostRows];
  }

  /** One cell for each row of a batch. */
  public static Cells pack(Batch batch) {
    List<Cells> columns = batch.columns();
    CellsBuilder packed = new CellsBuilder(batch.size(), batch.size() * (8 + 12 * columns.size()));
    for (int row = 0; row < batch.size(); row++) {
      Origin origin = batch.origin(row);
      put(origin.record(), packed);
      put(origin.line(), packed);
      for (Cells cells : columns) {
        put(cells.isNull(row) ? 0 : cells.length(row) + 1L, packed);
        packed.append(cells, row);
      }
      packed.end();
    }
    return packed.build();
  }

  /** The next batch of the rows that are a cursor's values, or null at its end. */
  public static @Nullable Batch next(Sorter.Cursor packed, int columns) throws IOException {
    PackedRows rows = new PackedRows(columns);
    while (!rows.isFull() && packed.next()) {
      rows.add(packed.value());
    }
    return rows.build();
  }

  /** Whether it is time to {@link #build}; no more may be added. */
  public boolean isFull() {
    return size == mostRows || position >= ENOUGH_BYTES;
  }

  /** Adds a row, as {@link #pack} made it. */
  public void add(byte[] row) {
    if (row.length > bytes.length - position) {
      bytes = Arrays.copyOf(bytes, Math.addExact(position, Math.max(row.length, position)));
    }
    System.arraycopy(row, 0, bytes, position, row.length);
    records[size] = take();
    lines[size] = take();
    for (int bound = 2 * columns * size; bound < 2 * columns * (size + 1); bound += 2) {
      int length = (int) take() - 1;
      if (length >= 0) {
        bounds[bound] = position;
        position += length;
        bounds[bound + 1] = position;
      }
    }
    size++;
  }

  /** Makes the batch, or gives null if it has no rows. The builder must not be used afterwards. */
  public @Nullable Batch build() {
    return size == 0
        ? null
        : Batch.of(
            IntStream.range(0, columns)
                .mapToObj(column -> new Cells(bytes, bounds, 2 * column, 2 * columns, size))
                .toList(),
            Arrays.copyOf(records, size),
            Arrays.copyOf(lines, size));
  }

  /** Seven bits to a byte, the lowest first. */
  private static void put(long number, CellsBuilder packed) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      packed.append((byte) (rest | MORE));
    }
    packed.append((byte) rest);
  }

  private long take() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = bytes[position++];
      number |= (long) (part & (MORE - 1)) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }
}
