package io.flatbed.plugin.csv.rows;

import java.util.regex.Pattern;

/** What a value looks like, for telling data from labels. Nothing is converted by it. */
public final class Looks {
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+(]?\\p{Sc}?[-.]?\\d[-\\d.,:/ TZ+%)]*(\\p{Sc}|[AP]M)?");
  private static final Pattern NO_VALUE =
      Pattern.compile(
          "(?i)null|nil|none|nan|n\\.?/?a\\.?|\\\\N|unknown|missing|tb[acd]|[-.?]*|#.*");

  private Looks() {}

  /** Whether it is a number, a date or a time in digits. */
  public static boolean likeNumber(String field) {
    return NUMBER_OR_DATE.matcher(field.strip()).matches();
  }

  /** Whether it is blank, or a usual word for no value. */
  public static boolean likeNoValue(String field) {
    return NO_VALUE.matcher(field.strip()).matches();
  }

  static boolean likeLabel(String field) {
    return !likeNumber(field) && !likeNoValue(field);
  }
}
