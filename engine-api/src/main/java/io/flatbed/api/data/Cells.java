package io.flatbed.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch: for each row null, or a span of a byte array that many columns may share.
 * Nobody may change the array.
 */
public final class Cells {
  private static final int[] ONE_NULL = {0, 0};

  private final byte[] bytes;
  private final int[] bounds;
  private final int first;
  private final int stride;
  private final int size;

  /**
   * Views arrays without copying them. Row {@code r} starts at {@code bounds[first + r * stride]}
   * and ends at the next element; an end of 0 means null.
   */
  public Cells(byte[] bytes, int[] bounds, int first, int stride, int size) {
    this.bytes = bytes;
    this.bounds = bounds;
    this.first = first;
    this.stride = stride;
    this.size = size;
  }

  /** The same value, or null, in every row. */
  public static Cells repeat(@Nullable String value, int size) {
    if (value == null) {
      return new Cells(new byte[0], ONE_NULL, 0, 0, size);
    }
    Cells one = new CellsBuilder(1, value.length()).add(value).build();
    return new Cells(one.bytes, one.bounds, 0, 0, size);
  }

  /** A whole number for each row. */
  public static Cells numbers(int size, IntToLongFunction numberOfRow) {
    CellsBuilder cells = new CellsBuilder(size, 8 * size);
    for (int row = 0; row < size; row++) {
      cells.add(Long.toString(numberOfRow.applyAsLong(row)));
    }
    return cells.build();
  }

  /** The number of rows. */
  public int size() {
    return size;
  }

  /** The array into which {@link #start} and {@link #end} point. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where a row's bytes start. */
  public int start(int row) {
    return bounds[first + row * stride];
  }

  /** Where a row's bytes end, exclusive. A null has no bytes. */
  public int end(int row) {
    return bounds[first + row * stride + 1];
  }

  /** The number of bytes in a row. */
  public int length(int row) {
    return end(row) - start(row);
  }

  /** Whether a row has no value. */
  public boolean isNull(int row) {
    return end(row) == 0;
  }

  /** Makes a string of a row's value; empty for a null. */
  public String text(int row) {
    return new String(bytes, start(row), length(row), UTF_8);
  }

  /** Makes a string of a row's value, or gives null. */
  public @Nullable String textOrNull(int row) {
    return isNull(row) ? null : text(row);
  }

  /** Copies a row's bytes. */
  public byte[] copy(int row) {
    return Arrays.copyOfRange(bytes, start(row), end(row));
  }

  /** Whether two rows hold the same bytes, or are both null. */
  public boolean same(int row, int other) {
    return isNull(row) == isNull(other)
        && Arrays.equals(bytes, start(row), end(row), bytes, start(other), end(other));
  }

  /** Views the given rows, which may repeat, in the given order. */
  public Cells select(int[] rows) {
    int[] selected = new int[2 * rows.length];
    for (int i = 0; i < rows.length; i++) {
      selected[2 * i] = start(rows[i]);
      selected[2 * i + 1] = end(rows[i]);
    }
    return new Cells(bytes, selected, 0, 2, rows.length);
  }

  Cells slice(int from, int to) {
    return new Cells(bytes, bounds, first + from * stride, stride, to - from);
  }

  /** Views the cells without the spaces, tabs and invisible marks around them; blank is null. */
  public Cells trimmed() {
    return isTrim() ? this : trimEach();
  }

  /**
   * Like {@link #trimmed}, and also without the {@code ="..."} that makes Excel keep a text's
   * zeros.
   */
  public Cells bare() {
    return isPlain() ? this : trimmed().unwrapped();
  }

  private boolean isPlain() {
    for (int row = 0; row < size; row++) {
      int start = start(row);
      int end = end(row);
      if (end != 0 && (!isTrim(start, end) || bytes[start] == '=')) {
        return false;
      }
    }
    return true;
  }

  private Cells unwrapped() {
    if (IntStream.range(0, size).allMatch(row -> isNull(row) || bytes[start(row)] != '=')) {
      return this;
    }
    CellsBuilder values = new CellsBuilder(size, 8 * size);
    for (int row = 0; row < size; row++) {
      values.add(isNull(row) ? null : Padding.unwrap(text(row)));
    }
    return values.build().trimmed();
  }

  private boolean isTrim() {
    for (int row = 0; row < size; row++) {
      if (!isNull(row) && !isTrim(start(row), end(row))) {
        return false;
      }
    }
    return true;
  }

  private Cells trimEach() {
    int[] trimmed = new int[2 * size];
    for (int row = 0; row < size; row++) {
      int start = start(row);
      int end = end(row);
      for (int space; (space = Padding.at(bytes, start, end)) > 0; ) {
        start += space;
      }
      for (int space; (space = Padding.before(bytes, start, end)) > 0; ) {
        end -= space;
      }
      if (start < end) {
        trimmed[2 * row] = start;
        trimmed[2 * row + 1] = end;
      }
    }
    return new Cells(bytes, trimmed, 0, 2, size);
  }

  private boolean isTrim(int start, int end) {
    return start < end
        && ((bytes[start] > ' ' && bytes[end - 1] > ' ') || !Padding.surrounds(bytes, start, end));
  }
}
