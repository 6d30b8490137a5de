package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Words;
import java.util.List;

/**
 * The places in a buffer at which the {@link RecordScanner} must look: quotes, escapes, line ends
 * and the first bytes of delimiters, and now and then a byte that is none of these. Finding them
 * all beforehand takes no branch that depends on the text, and so none that is guessed wrong.
 */
final class StructuralIndex {
  /** How many bytes must follow a buffer's limit. */
  static final int ROOM = Long.SIZE;

  /** Multiplies the top bit of each byte into its place in the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final long HIGHEST_BYTE = 0xFFL << (Long.SIZE - Byte.SIZE);

  private final List<SpecialBytes> sought;

  /** A bit for each byte of the buffer. */
  private long[] blocks = {};

  private int block;
  private long leftInBlock;

  StructuralIndex(CsvDialect dialect) {
    SpecialBytes usual = new SpecialBytes(firstOf(dialect.delimiter()), firstOf(dialect.quote()));
    byte escape = firstOf(dialect.escape());
    sought =
        dialect.escape().isEmpty()
            ? List.of(usual)
            : List.of(usual, new SpecialBytes(escape, escape));
  }

  private static byte firstOf(String mark) {
    return mark.isEmpty() ? (byte) '\n' : mark.getBytes(UTF_8)[0];
  }

  /** Finds the stops up to and including a limit, which must be one. */
  void findIn(byte[] bytes, int limit) {
    blocks = new long[limit / Long.SIZE + 1];
    for (SpecialBytes specials : sought) {
      mark(bytes, specials, blocks);
    }
  }

  private static void mark(byte[] bytes, SpecialBytes specials, long[] blocks) {
    for (int block = 0; block < blocks.length; block++) {
      blocks[block] |= inBlock(bytes, block * Long.SIZE, specials);
    }
  }

  private static long inBlock(byte[] bytes, int start, SpecialBytes specials) {
    long bits = 0;
    for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
      long found = specials.in(Words.get(bytes, start + at));
      bits = bits >>> Byte.SIZE | (found * GATHER & HIGHEST_BYTE);
    }
    return bits;
  }

  /** Goes on from a position. */
  void moveTo(int at) {
    block = at >>> 6;
    leftInBlock = blocks[block] & (-1L << at);
  }

  /**
   * Adds a field for each stop that is a delimiter, up to the first that is not, and gives where
   * the next field starts. This is the common case of the scanner, with its state in registers.
   */
  int addFields(byte[] bytes, byte delimiter, int start, Frames frames) {
    int[] bounds = frames.bounds;
    int index = 2 * frames.fields;
    int fieldStart = start;
    int current = block;
    long left = leftInBlock;
    while (index < bounds.length - 1) {
      if (left == 0) {
        left = blocks[++current];
        continue;
      }
      int at = current * Long.SIZE + Long.numberOfTrailingZeros(left);
      if (bytes[at] != delimiter) {
        break;
      }
      int unlessEmpty = (fieldStart - at) >> 31;
      bounds[index] = fieldStart & unlessEmpty;
      bounds[index + 1] = at & unlessEmpty;
      index += 2;
      fieldStart = at + 1;
      left &= left - 1;
    }
    block = current;
    leftInBlock = left;
    frames.fields = index / 2;
    return fieldStart;
  }

  /** The position of the next stop. */
  int next() {
    while (leftInBlock == 0) {
      leftInBlock = blocks[++block];
    }
    int at = block * Long.SIZE + Long.numberOfTrailingZeros(leftInBlock);
    leftInBlock &= leftInBlock - 1;
    return at;
  }
}
