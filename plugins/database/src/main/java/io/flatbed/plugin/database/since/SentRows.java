package io.flatbed.plugin.database.since;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Context;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;

/**
 * Holds the rows near the mark against those that were sent, in bounded memory. Each is known by a
 * line: its position, a hash of its key, and one of all its values. Equal lines are paired off
 * first, and then those that differ only in the last.
 */
final class SentRows {
  private static final long SENT = -1;
  private static final int HASH_BYTES = 8;

  private final Sorter byLine;
  private final Sorter byKey;
  private final MessageDigest digest;
  private final BitSet known = new BitSet();
  private long changed;
  private boolean byPosition;

  SentRows(Context context) {
    byLine = context.sorter();
    byKey = context.sorter();
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** Takes a row that was sent. They all come before the present ones. */
  void addSent(String line) throws IOException {
    byLine.add(line.getBytes(UTF_8), entry(SENT, ""));
  }

  /** Takes a row that the query gives now, and gives its line. */
  String addPresent(long number, BigDecimal position, Row row, List<Column> key, List<Column> all)
      throws IOException {
    String values = hash(row, all);
    String line =
        position.stripTrailingZeros().toPlainString()
            + " "
            + (key.isEmpty() ? values : hash(row, key))
            + " "
            + values;
    byLine.add(line.getBytes(UTF_8), entry(number, ""));
    return line;
  }

  /**
   * Finds the present rows that were sent, and gives the lines of the sent ones that the query no
   * longer has.
   *
   * @param byPosition whether the key has changed, which leaves only the position to go by
   */
  void pairOff(MarkTable.LineReader gone, boolean byPosition) throws IOException {
    this.byPosition = byPosition;
    Sorter.Cursor lines = byLine.sorted();
    byte[] group = {};
    long unpaired = 0;

    while (lines.next()) {
      if (!Arrays.equals(group, lines.key())) {
        passOn(group, unpaired);
        group = lines.key();
        unpaired = 0;
      }
      long number = ByteBuffer.wrap(lines.value()).getLong();
      if (number == SENT) {
        unpaired++;
      } else if (unpaired > 0) {
        unpaired--;
        known.set(Math.toIntExact(number));
      } else {
        byKey.add(keyOf(group, 'p'), entry(number, ""));
      }
    }
    passOn(group, unpaired);
    pairOffChanged(gone);
  }

  /** Whether a present row was sent before. */
  boolean isKnown(long number) {
    return known.get(Math.toIntExact(number));
  }

  /** How many of those have changed since. */
  long changed() {
    return changed;
  }

  private void passOn(byte[] line, long unpaired) throws IOException {
    for (long count = 0; count < unpaired; count++) {
      byKey.add(keyOf(line, 'a'), entry(SENT, new String(line, UTF_8)));
    }
  }

  private void pairOffChanged(MarkTable.LineReader gone) throws IOException {
    Sorter.Cursor rows = byKey.sorted();
    for (boolean more = rows.next(); more; ) {
      byte[] key = rows.key();
      Deque<String> unpaired = new ArrayDeque<>();
      boolean hasSent = false;
      for (;
          more && Arrays.equals(key, 0, key.length - 1, rows.key(), 0, rows.key().length - 1);
          more = rows.next()) {
        long number = ByteBuffer.wrap(rows.value()).getLong();
        if (number == SENT) {
          hasSent = true;
          unpaired.add(
              new String(rows.value(), Long.BYTES, rows.value().length - Long.BYTES, UTF_8));
        } else if (unpaired.poll() != null) {
          known.set(Math.toIntExact(number));
          changed += byPosition ? 0 : 1;
        } else if (byPosition && hasSent) {
          throw new FailedException(
              "the query's columns have changed, so a new row cannot be told from a sent one that"
                  + " ties with it; run it once more with the columns that it had");
        }
      }
      for (String line : unpaired) {
        gone.take(line);
      }
    }
  }

  static BigDecimal positionOf(String line) {
    return new BigDecimal(line.substring(0, line.indexOf(' ')));
  }

  /**
   * A line without the hashes that may have changed, and then a letter by which the sent rows sort
   * before the present ones.
   */
  private byte[] keyOf(byte[] line, char side) {
    int dropped = byPosition ? 4 * HASH_BYTES + 1 : 2 * HASH_BYTES;
    byte[] key = Arrays.copyOf(line, line.length - dropped);
    key[key.length - 1] = (byte) side;
    return key;
  }

  private static byte[] entry(long number, String line) {
    return ByteBuffer.allocate(Long.BYTES + line.length())
        .putLong(number)
        .put(line.getBytes(UTF_8))
        .array();
  }

  /**
   * The marks keep these, so the function must never change. UTF-8 has neither byte that ends a
   * value.
   */
  private String hash(Row row, List<Column> columns) {
    for (Column column : columns) {
      Cells cells = row.batch().cells(column);
      digest.update(cells.bytes(), cells.start(row.index()), cells.length(row.index()));
      digest.update((byte) (cells.isNull(row.index()) ? 0xFE : 0xFF));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, HASH_BYTES);
  }
}
