package io.flatbed.core.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.flatbed.api.data.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads yes and no. */
final class BooleanParser implements ValueParser {
  private static final List<String> TRUE = List.of("true", "y", "1", "yes", "t");
  private static final List<String> FALSE = List.of("false", "n", "0", "no", "f");

  /** Every value is a view of these bytes. The room after them lets writers copy whole words. */
  private static final byte[] SPELLINGS =
      Arrays.copyOf("falsetrue".getBytes(US_ASCII), 4 * Long.BYTES);

  private static final int TRUE_START = "false".length();
  private static final int TRUE_END = TRUE_START + "true".length();

  /** For each byte that is a word by itself, 0 for false or 1 for true; otherwise -1. */
  private static final byte[] LETTERS = letters();

  private static byte[] letters() {
    byte[] truths = new byte[1 << Byte.SIZE];
    for (int letter = 0; letter < truths.length; letter++) {
      truths[letter] = (byte) truthOf(Character.toString(letter));
    }
    return truths;
  }

  @Override
  public Optional<Cells> view(Cells cells) {
    int[] bounds = new int[2 * cells.size()];
    for (int row = 0; row < cells.size(); row++) {
      if (!cells.isNull(row)) {
        int truth = truthOf(cells.bytes(), cells.start(row), cells.end(row));
        if (truth < 0) {
          return Optional.empty();
        }
        // Arithmetic, since a branch on a flag is guessed wrong half the time.
        bounds[2 * row] = truth * TRUE_START;
        bounds[2 * row + 1] = TRUE_START + truth * (TRUE_END - TRUE_START);
      }
    }
    return Optional.of(new Cells(SPELLINGS, bounds, 0, 2, cells.size()));
  }

  private static int truthOf(byte[] bytes, int from, int to) {
    if (to - from == 1) {
      return LETTERS[bytes[from] & 0xFF];
    } else if (Arrays.equals(bytes, from, to, SPELLINGS, TRUE_START, TRUE_END)) {
      return 1;
    } else if (Arrays.equals(bytes, from, to, SPELLINGS, 0, TRUE_START)) {
      return 0;
    }
    return truthOf(new String(bytes, from, to - from, ISO_8859_1));
  }

  private static int truthOf(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    return TRUE.contains(word) ? 1 : FALSE.contains(word) ? 0 : -1;
  }

  @Override
  public String parse(String text) throws BadValue {
    int truth = truthOf(text);
    if (truth < 0) {
      throw ExcelDamage.notA("boolean", text, "write Y or N, yes or no, true or false, 1 or 0");
    }
    return Boolean.toString(truth == 1);
  }
}
