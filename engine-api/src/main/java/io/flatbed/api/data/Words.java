package io.flatbed.api.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Eight bytes at a time, for the few loops that touch every byte of a file. A search marks each
 * byte that it seeks by its top bit, and after the first may mark others too.
 */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  /** The top bit of every byte, which only those outside ASCII have. */
  public static final long TOP_BITS = 0x8080808080808080L;

  private Words() {}

  /** The eight bytes from a position, the first of them lowest. */
  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  /** Writes eight bytes. */
  public static void put(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** A word of one byte eight times. */
  public static long repeat(byte value) {
    return (value & 0xFFL) * ONES;
  }

  /** Marks the bytes that equal those of a {@link #repeat}. */
  public static long equal(long word, long repeated) {
    return below(word ^ repeated, ONES);
  }

  /** Marks the bytes that are less than those of a {@link #repeat} of an ASCII character. */
  public static long below(long word, long repeated) {
    return (word - repeated) & ~word & TOP_BITS;
  }

  /** The place of the first marked byte, or 8 if there is none. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /**
   * Copies a span, and may overwrite up to 16 bytes after it. For a short one this beats a call.
   */
  public static void copy(byte[] source, int from, byte[] target, int at, int length) {
    if (length <= 2 * Long.BYTES
        && from + 2 * Long.BYTES <= source.length
        && at + 2 * Long.BYTES <= target.length) {
      put(target, at, get(source, from));
      put(target, at + Long.BYTES, get(source, from + Long.BYTES));
    } else {
      System.arraycopy(source, from, target, at, length);
    }
  }
}
