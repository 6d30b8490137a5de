package io.flatbed.core.sort;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A key and its value. The key's first bytes are kept as a number, which settles most comparisons.
 */
final class SortEntry implements Comparable<SortEntry> {
  /** In a page or a file, the two lengths come first. */
  static final int HEADER = 2 * Integer.BYTES;

  final byte[] key;
  final byte[] value;
  private final long prefix;

  SortEntry(byte[] key, byte[] value) {
    this.key = key;
    this.value = value;
    long first = 0;
    for (int at = 0; at < Long.BYTES; at++) {
      first = (first << Byte.SIZE) | (at < key.length ? key[at] & 0xFF : 0);
    }
    prefix = first;
  }

  static SortEntry at(ByteBuffer page, int start) {
    byte[] key = new byte[page.getInt(start)];
    byte[] value = new byte[page.getInt(start + Integer.BYTES)];
    page.get(start + HEADER, key).get(start + HEADER + key.length, value);
    return new SortEntry(key, value);
  }

  @Override
  public int compareTo(SortEntry other) {
    return prefix != other.prefix
        ? Long.compareUnsigned(prefix, other.prefix)
        : Arrays.compareUnsigned(key, other.key);
  }
}
