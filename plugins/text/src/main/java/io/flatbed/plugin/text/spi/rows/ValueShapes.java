package io.flatbed.plugin.text.spi.rows;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a value looks like, for telling data from labels. Nothing is converted by it. */
public final class ValueShapes {
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+(]?\\p{Sc}?[-.]?\\d[-\\d.,:/ TZ+%)]*(\\p{Sc}|[AP]M)?");
  private static final Pattern NO_VALUE =
      Pattern.compile(
          "(?i)null|nil|none|nan|n\\.?/?a\\.?|\\\\N|unknown|missing|tb[acd]|[-.?]*|#.*");

  private static final Pattern DIGITS =
      Pattern.compile(
          "(\\d{1,3}(?:[,"
              + " ]\\d{3})++|\\d{1,3}(?:\\.\\d{3})++(?=,)|\\d++|(?=\\.\\d))(?:[.,](\\d++))?");

  private ValueShapes() {}

  /** Whether it is a number, a date or a time in digits. */
  public static boolean likeNumber(String field) {
    return NUMBER_OR_DATE.matcher(field.strip()).matches();
  }

  /** Whether it is blank, or a usual word for no value. */
  public static boolean likeNoValue(String field) {
    return NO_VALUE.matcher(field.strip()).matches();
  }

  /** About how much a number is, under either decimal mark; 0 for anything else. */
  static double roughly(String field) {
    Matcher digits = DIGITS.matcher(field);
    if (!likeNumber(field) || !digits.find()) {
      return 0;
    }
    double size =
        Double.parseDouble(
            "0"
                + digits.group(1).replaceAll("\\D", "")
                + "."
                + requireNonNullElse(digits.group(2), "0"));
    return field.contains("-") || field.contains("(") ? -size : size;
  }

  static boolean likeLabel(String field) {
    return !likeNumber(field) && !likeNoValue(field);
  }
}
