package io.flatbed.plugin.database.lookup;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import java.nio.ByteBuffer;

/** The values to take from one row, packed: each after its length, which for a null is negative. */
final class Match {
  private final byte[] packed;

  Match(byte[] packed) {
    this.packed = packed;
  }

  static Match of(Cells[] columns, int row) {
    int size = 0;
    for (Cells cells : columns) {
      size += Integer.BYTES + cells.length(row);
    }
    ByteBuffer packed = ByteBuffer.allocate(size);
    for (Cells cells : columns) {
      packed
          .putInt(cells.isNull(row) ? -1 : cells.length(row))
          .put(cells.bytes(), cells.start(row), cells.length(row));
    }
    return new Match(packed.array());
  }

  byte[] packed() {
    return packed;
  }

  /** Adds each value to its column. */
  void addTo(CellsBuilder[] columns) {
    ByteBuffer values = ByteBuffer.wrap(packed);
    int at = 0;
    for (CellsBuilder column : columns) {
      int length = values.getInt(at);
      at += Integer.BYTES;
      if (length < 0) {
        column.addNull();
      } else {
        column.append(packed, at, at + length).end();
        at += length;
      }
    }
  }
}
