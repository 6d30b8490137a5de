package io.flatbed.plugin.text.spi.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Words;
import java.util.Arrays;
import java.util.List;

/**
 * A quick test of a row's first value that is not blank, which spares {@link StrayRows} nearly all
 * rows of data. It doubts a header's name, a label of totals and a tool's own line, and a few other
 * values by chance.
 */
public final class FirstValues {
  private static final int SLOTS = 1 << 14;
  private static final int LOWER_CASE = 0x20;
  private static final byte[][] STARTS =
      bytesOf(
          "tot",
          "sub",
          "grand",
          "sum",
          "warning:",
          "gesamt",
          "\u5408\u8a08",
          "--",
          "==",
          "+-",
          "(",
          "#type",
          "\uFEFF");
  private static final byte[] END = "total".getBytes(UTF_8);

  private static final int BEFORE_END = Byte.SIZE * (Long.BYTES - END.length);
  private static final long END_WORD = Words.get(Arrays.copyOf(END, Long.BYTES), 0);

  private final boolean[] names = new boolean[SLOTS];
  private final boolean[] startsSome = new boolean[1 << Byte.SIZE];

  FirstValues(List<String> header) {
    for (String name : header) {
      byte[] bytes = name.strip().getBytes(UTF_8);
      if (bytes.length > 0) {
        names[slot(bytes, 0, bytes.length)] = true;
        startsSome[(bytes[0] | LOWER_CASE) & 0xFF] = true;
      }
    }
    for (byte[] start : STARTS) {
      startsSome[(start[0] | LOWER_CASE) & 0xFF] = true;
    }
  }

  /** Whether it doubts a value that is not empty and has no spaces around it. */
  public boolean has(byte[] bytes, int from, int to) {
    return (startsSome[(bytes[from] | LOWER_CASE) & 0xFF]
            && (names[slot(bytes, from, to)] || hasAStart(bytes, from, to)))
        || endsInTotal(bytes, from, to);
  }

  /** Whether a value, which may be a later one of its row, could label a subtotal. */
  public static boolean endsInTotal(byte[] bytes, int from, int to) {
    // As one word, since a branch on a name's length or last letter is often guessed wrong.
    return to >= Long.BYTES
        ? (Words.get(bytes, to - Long.BYTES) | Words.repeat((byte) LOWER_CASE)) >>> BEFORE_END
            == END_WORD
        : to - from >= END.length && isAt(END, bytes, to - END.length);
  }

  boolean has(List<String> row) {
    for (String field : row) {
      if (field.regionMatches(true, field.length() - END.length, "total", 0, END.length)) {
        return true;
      }
    }
    for (String field : row) {
      if (!field.isBlank()) {
        byte[] bytes = field.strip().getBytes(UTF_8);
        return has(bytes, 0, bytes.length);
      }
    }
    return false;
  }

  private static boolean hasAStart(byte[] bytes, int from, int to) {
    for (byte[] start : STARTS) {
      if (start.length <= to - from && isAt(start, bytes, from)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAt(byte[] word, byte[] bytes, int at) {
    for (int index = 0; index < word.length; index++) {
      if ((bytes[at + index] | LOWER_CASE) != (word[index] | LOWER_CASE)) {
        return false;
      }
    }
    return true;
  }

  private static int slot(byte[] bytes, int from, int to) {
    return ((bytes[from] | LOWER_CASE) * 4093 + (bytes[to - 1] | LOWER_CASE) * 61 + to - from)
        & (SLOTS - 1);
  }

  private static byte[][] bytesOf(String... texts) {
    byte[][] bytes = new byte[texts.length][];
    for (int index = 0; index < texts.length; index++) {
      bytes[index] = texts[index].getBytes(UTF_8);
    }
    return bytes;
  }
}
