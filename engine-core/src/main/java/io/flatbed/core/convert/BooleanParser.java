package io.flatbed.core.convert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.flatbed.api.data.CellsBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads yes and no. */
final class BooleanParser implements ValueParser {
  private static final List<String> TRUE = List.of("true", "y", "1", "yes", "t");
  private static final List<String> FALSE = List.of("false", "n", "0", "no", "f");
  private static final byte[] SPELLED_TRUE = "true".getBytes(US_ASCII);
  private static final byte[] SPELLED_FALSE = "false".getBytes(US_ASCII);

  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    byte letter = to - from == 1 ? bytes[from] : 0;
    if (letter == 'Y'
        || letter == '1'
        || Arrays.equals(bytes, from, to, SPELLED_TRUE, 0, SPELLED_TRUE.length)) {
      out.append(SPELLED_TRUE).end();
    } else if (letter == 'N'
        || letter == '0'
        || Arrays.equals(bytes, from, to, SPELLED_FALSE, 0, SPELLED_FALSE.length)) {
      out.append(SPELLED_FALSE).end();
    } else {
      return false;
    }
    return true;
  }

  @Override
  public String parse(String text) throws BadValue {
    String word = text.toLowerCase(Locale.ROOT);
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw ExcelDamage.notA("boolean", text, "write Y or N, yes or no, true or false, 1 or 0");
    }
    return Boolean.toString(TRUE.contains(word));
  }
}
