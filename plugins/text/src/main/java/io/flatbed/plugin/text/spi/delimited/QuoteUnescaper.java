package io.flatbed.plugin.text.spi.delimited;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Writes out the values that hold doubled quotes, in the room after a buffer's text. Every value is
 * then a span of one array, and the records stay as they were read.
 */
final class QuoteUnescaper {
  private final byte quote;
  private byte[] bytes = {};
  private int free;

  QuoteUnescaper(byte quote) {
    this.quote = quote;
  }

  /** Turns to a buffer whose room starts at a position. */
  void use(byte[] buffer, int room) {
    bytes = buffer;
    free = room;
  }

  /** Points the fields with doubled quotes to their values. */
  void undouble(Frames frames) {
    BitSet fields = frames.doubled;
    for (int field = fields.nextSetBit(0); field >= 0; field = fields.nextSetBit(field + 1)) {
      int start = free;
      append(frames.bounds[2 * field], frames.bounds[2 * field + 1]);
      frames.bounds[2 * field] = start;
      frames.bounds[2 * field + 1] = free;
    }
    frames.values = bytes;
  }

  private void append(int from, int to) {
    if (to - from > bytes.length - free) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    for (int at = from; at < to; at += bytes[at] == quote ? 2 : 1) {
      bytes[free++] = bytes[at];
    }
  }
}
