package io.flatbed.api.data;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;

/**
 * Makes keys for a {@link io.flatbed.api.Sorter}. Compared as unsigned bytes, they are in the order
 * of their values, by type: text by its code points, and a null last in either direction. Equal
 * values have equal keys, so 1.5 is 1.50. No key is the start of another of the same columns.
 */
public final class SortKeys {
  private static final byte VALUE = 1;
  private static final byte NULL = 2;
  private static final byte NEGATIVE = 0x40;
  private static final byte NOT_NEGATIVE = 0x41;
  private static final int LONG_COUNT = 0xFF;

  /** One column of a key. */
  public record Part(Cells cells, Type.Kind kind, boolean descending) {}

  private final CellsBuilder keys;

  /** All bits set while bytes are to sort backwards, and otherwise none. */
  private int flip;

  private SortKeys(int rows, int parts) {
    keys = new CellsBuilder(rows, 12 * rows * parts);
  }

  /** The key of each row by some columns, all ascending. */
  public static Cells of(Batch batch, List<Column> columns) {
    return of(
        batch.size(),
        columns.stream()
            .map(column -> new Part(batch.cells(column), column.type().kind(), false))
            .toList());
  }

  /** The key of each of so many rows. */
  public static Cells of(int rows, List<Part> parts) {
    SortKeys encoder = new SortKeys(rows, parts.size());
    for (int row = 0; row < rows; row++) {
      for (Part part : parts) {
        encoder.add(part, row);
      }
      encoder.keys.end();
    }
    return encoder.keys.build();
  }

  private void add(Part part, int row) {
    Cells cells = part.cells();
    flip = part.descending() ? -1 : 0;
    if (cells.isNull(row)) {
      keys.append(NULL);
    } else if (part.kind().isNumeric()) {
      keys.append(VALUE);
      addNumber(cells.bytes(), cells.start(row), cells.end(row));
    } else if (part.kind() == Type.Kind.TIMESTAMPTZ) {
      Instant moment = ((OffsetDateTime) Values.read(part.kind(), cells.text(row))).toInstant();
      keys.append(VALUE);
      addWhole(moment.getEpochSecond() ^ Long.MIN_VALUE, Long.BYTES);
      addWhole(moment.getNano(), Integer.BYTES);
    } else {
      keys.append(VALUE);
      // The other types are spelled in their order. UTF-8 has no byte 0xFF, so 0 is free to end a
      // text.
      for (int at = cells.start(row); at < cells.end(row); at++) {
        put(cells.bytes()[at] + 1);
      }
      put(0);
    }
  }

  /**
   * The sign, how many digits stand before the point, and all digits but the zeros at either end.
   */
  private void addNumber(byte[] spelled, int start, int end) {
    int first = spelled[start] == '-' ? start + 1 : start;
    while (first < end && spelled[first] == '0') {
      first++;
    }
    int point = first;
    while (point < end && spelled[point] != '.') {
      point++;
    }
    int last = end;
    while (last > first && (spelled[last - 1] == '0' || spelled[last - 1] == '.')) {
      last--;
    }
    boolean negative = spelled[start] == '-' && last > first;
    put(negative ? NEGATIVE : NOT_NEGATIVE);
    flip ^= negative ? -1 : 0;
    put(Math.min(point - first, LONG_COUNT));
    if (point - first >= LONG_COUNT) {
      addWhole(point - first, Integer.BYTES);
    }
    for (int at = first; at < last; at++) {
      if (at != point) {
        put(spelled[at]);
      }
    }
    put(0);
  }

  private void addWhole(long number, int bytes) {
    for (int shift = Byte.SIZE * (bytes - 1); shift >= 0; shift -= Byte.SIZE) {
      put((int) (number >>> shift));
    }
  }

  private void put(int value) {
    keys.append((byte) (value ^ flip));
  }
}
