package io.flatbed.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@link Cells} row by row, on one thread. A cell is either added whole, or appended in
 * pieces and then ended.
 */
public final class CellsBuilder {
  private byte[] bytes;
  private int[] bounds;
  private int size;

  // Byte 0 stays unused, so that an empty string does not end at 0 as a null does.
  private int cellStart = 1;
  private int position = 1;

  /** Starts with room for so many rows and bytes; both grow as needed. */
  public CellsBuilder(int rows, int byteCount) {
    bounds = new int[2 * Math.max(rows, 1)];
    bytes = new byte[byteCount + 1];
  }

  /** Adds a value in the spelling of {@link Values}, or a null. */
  public CellsBuilder add(@Nullable String value) {
    return value == null ? addNull() : append(value.getBytes(UTF_8)).end();
  }

  /** Adds a copy of another cell. */
  public CellsBuilder add(Cells cells, int row) {
    return cells.isNull(row) ? addNull() : append(cells, row).end();
  }

  /** Adds a null, dropping whatever was appended since the last cell. */
  public CellsBuilder addNull() {
    position = cellStart;
    return addBounds(0, 0);
  }

  /** Appends a byte to the open cell. */
  public CellsBuilder append(byte value) {
    reserve(1);
    bytes[position++] = value;
    return this;
  }

  /** Appends bytes to the open cell. */
  public CellsBuilder append(byte[] source) {
    return append(source, 0, source.length);
  }

  /** Appends another cell's bytes to the open cell. */
  public CellsBuilder append(Cells cells, int row) {
    return append(cells.bytes(), cells.start(row), cells.end(row));
  }

  /** Appends a span of bytes to the open cell. */
  public CellsBuilder append(byte[] source, int from, int to) {
    reserve(to - from);
    Words.copy(source, from, bytes, position, to - from);
    position += to - from;
    return this;
  }

  /** Ends the open cell. */
  public CellsBuilder end() {
    addBounds(cellStart, position);
    cellStart = position;
    return this;
  }

  /** Makes the cells. The builder must not be used afterwards. */
  public Cells build() {
    return new Cells(bytes, bounds, 0, 2, size);
  }

  private CellsBuilder addBounds(int start, int end) {
    if (2 * size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * size] = start;
    bounds[2 * size + 1] = end;
    size++;
    return this;
  }

  private void reserve(int more) {
    if (more > bytes.length - position) {
      bytes = Arrays.copyOf(bytes, Math.addExact(position, Math.max(more, position)));
    }
  }
}
