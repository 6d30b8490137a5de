package io.flatbed.api.data;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What programs put around a value that is no part of it. */
final class Padding {
  private static final Pattern WRAPPER = Pattern.compile("=\"((?:[^\"]++|\"\")*+)\"");
  private static final int JOINER = 0x200D;
  private static final int NONE = -1;

  private Padding() {}

  /** The bytes of a space or invisible mark at the start of a span of UTF-8, or 0. */
  static int at(byte[] bytes, int start, int end) {
    return start < end && isPadding(character(bytes, start, end)) ? length(bytes[start]) : 0;
  }

  /** The same at the end. After a combining mark a joiner is spelling, as in Malayalam. */
  static int before(byte[] bytes, int start, int end) {
    int last = startOfLast(bytes, start, end);
    int character = start < end ? character(bytes, last, end) : NONE;
    boolean spells =
        character == JOINER
            && last > start
            && Character.getType(character(bytes, startOfLast(bytes, start, last), last))
                == Character.NON_SPACING_MARK;
    return isPadding(character) && !spells ? end - last : 0;
  }

  /** Whether a span that is not empty has any at either end. */
  static boolean surrounds(byte[] bytes, int start, int end) {
    // The accented letters of most of Europe start with this byte.
    boolean endsInLetter = end - start > 1 && bytes[end - 2] == (byte) 0xC3;
    return (bytes[start] <= ' ' && at(bytes, start, end) > 0)
        || (!endsInLetter && before(bytes, start, end) > 0);
  }

  static String unwrap(String text) {
    Matcher wrapper = WRAPPER.matcher(text);
    return wrapper.matches() ? wrapper.group(1).replace("\"\"", "\"") : text;
  }

  /** Spaces; and marks of no width, of direction and of byte order. */
  private static boolean isPadding(int c) {
    return c < 0x2000
        ? c == ' ' || c == '\t' || c == 0xA0 || c == 0xAD || c == 0x61C || c == 0x180E
        : c <= 0x200F
            || (c >= 0x202A && c <= 0x202F)
            || (c >= 0x205F && c <= 0x206F)
            || c == 0x3000
            || c == 0xFEFF;
  }

  private static int startOfLast(byte[] bytes, int start, int end) {
    int last = end - 1;
    while (last > start && (bytes[last] & 0xC0) == 0x80) {
      last--;
    }
    return last;
  }

  /** No padding takes four bytes. */
  private static int character(byte[] bytes, int at, int end) {
    return switch (at + length(bytes[at]) > end ? 0 : length(bytes[at])) {
      case 1 -> bytes[at];
      case 2 -> ((bytes[at] & 0x1F) << 6) | (bytes[at + 1] & 0x3F);
      case 3 -> ((bytes[at] & 0x0F) << 12) | ((bytes[at + 1] & 0x3F) << 6) | (bytes[at + 2] & 0x3F);
      default -> NONE;
    };
  }

  private static int length(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
  }
}
