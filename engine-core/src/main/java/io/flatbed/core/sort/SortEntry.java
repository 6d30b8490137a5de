package io.flatbed.core.sort;

import java.util.Arrays;

/**
 * A key and its value. The key's first bytes are kept as a number, which settles most comparisons.
 */
final class SortEntry implements Comparable<SortEntry> {
  private static final int OBJECT_OVERHEAD = 80;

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

  long memory() {
    return (long) OBJECT_OVERHEAD + key.length + value.length;
  }

  @Override
  public int compareTo(SortEntry other) {
    return prefix != other.prefix
        ? Long.compareUnsigned(prefix, other.prefix)
        : Arrays.compareUnsigned(key, other.key);
  }
}
