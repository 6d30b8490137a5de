package io.flatbed.core.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Gives each record 64 bits that depend on its values and the names that they stand under, and not
 * on the order of the columns or the kind of line break inside a value. Ledgers keep these hashes,
 * so the function must never change. It is safe for any thread.
 */
final class RecordHasher {
  private static final long START = 0x2d358dccaa6c78a5L;
  private static final long SCRAMBLE = 0x8bb84b93962eacc9L;
  private static final long RETURNS = Words.repeat((byte) '\r');

  /** For each count of bytes up to eight, the bits of a word that they take. */
  private static final long[] FIRST_BYTES =
      LongStream.rangeClosed(0, Long.BYTES)
          .map(count -> count == Long.BYTES ? -1 : (1L << (Byte.SIZE * count)) - 1)
          .toArray();

  private record Named(int column, long seed) {}

  private final List<Named> columns = new ArrayList<>();

  RecordHasher(Schema schema) {
    Map<String, Integer> namesakes = new HashMap<>();
    for (Column column : schema.columns()) {
      String key = Names.key(column.name());
      columns.add(
          new Named(column.index(), ofText(namesakes.merge(key, 1, Integer::sum) + ":" + key)));
    }
    columns.sort(Comparator.comparingLong(Named::seed));
  }

  /** A hash of the columns' names. */
  long ofHeader() {
    return columns.stream().mapToLong(Named::seed).sum();
  }

  long[] of(Records records) {
    long[] hashes = new long[records.size()];
    Arrays.fill(hashes, START);
    for (Named column : columns) {
      addColumn(records.columns().get(column.column()), column.seed(), hashes);
    }
    for (Records.Unreadable record : records.unreadable()) {
      hashes[record.row()] = ofText(String.join("\0", record.fields()));
    }
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = scramble(hashes[row]);
    }
    return hashes;
  }

  static long ofText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return scramble(add(START, SCRAMBLE, bytes, 0, bytes.length));
  }

  static long scramble(long hash) {
    return fold(fold(hash, SCRAMBLE) ^ START, SCRAMBLE);
  }

  private static void addColumn(Cells cells, long seed, long[] hashes) {
    byte[] bytes = cells.bytes();
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = add(hashes[row], seed, bytes, cells.start(row), cells.end(row));
    }
  }

  /** A null or empty value leaves the hash as it is. */
  private static long add(long before, long seed, byte[] bytes, int from, int to) {
    if (to > bytes.length - 2 * Long.BYTES) {
      return addCopy(before, seed, bytes, from, to);
    }
    long hash = before;
    long returns = 0;
    for (int at = from; at < to; at += 2 * Long.BYTES) {
      long first = Words.get(bytes, at) & FIRST_BYTES[Math.min(to - at, Long.BYTES)];
      long second =
          Words.get(bytes, at + Long.BYTES)
              & FIRST_BYTES[Math.max(0, Math.min(to - at - Long.BYTES, Long.BYTES))];
      returns |= Words.equal(first, RETURNS) | Words.equal(second, RETURNS);
      hash = fold(first ^ seed, second ^ hash);
    }
    return returns == 0 ? hash + (to - from) : addCopy(before, seed, bytes, from, to);
  }

  /** Adds a copy that has line feeds for line breaks, and room after it for whole words. */
  private static long addCopy(long before, long seed, byte[] bytes, int from, int to) {
    byte[] copy = new byte[to - from + 2 * Long.BYTES];
    int length = 0;
    for (int at = from; at < to; at++) {
      if (bytes[at] != '\n' || at == from || bytes[at - 1] != '\r') {
        copy[length++] = bytes[at] == '\r' ? (byte) '\n' : bytes[at];
      }
    }
    return add(before, seed, copy, 0, length);
  }

  private static long fold(long left, long right) {
    return (left * right) ^ Math.multiplyHigh(left, right);
  }
}
