package io.flatbed.plugin.excel;

import io.flatbed.api.data.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a cell's format says its number is. A format may add zeros, but never takes a digit away.
 *
 * @param mask for a code such as a postcode, its zeros and separators; otherwise empty
 */
record NumberStyle(Kind kind, String mask, int leastDecimals) {
  private static final MathContext EXCELS_DIGITS = new MathContext(15);
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final int DAY_THAT_NEVER_WAS = 60;
  private static final Pattern HUGE_EXPONENT = Pattern.compile(".*[eE][-+]?\\d{4,}");
  private static final Pattern LITERAL_ZEROS = Pattern.compile("^(\"0+\"|\\\\0)");
  private static final int FIRST_DAY = -693_594;
  private static final int LAST_DAY = 2_958_465;

  /** What the number stands for. */
  enum Kind {
    NUMBER,
    DATE,
    TIMESTAMP,
    TIME,
    DURATION
  }

  /** From one section of a format's code. */
  static NumberStyle of(String section) {
    String bare =
        section
            .replaceAll("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general", "")
            .toLowerCase(Locale.ROOT);
    boolean hasTime = bare.matches("(?s).*[hs].*");
    if (bare.contains("[")) {
      return new NumberStyle(Kind.DURATION, "", 0);
    }
    // Days before a time, with no month or year, count as its hours do.
    boolean hasDate =
        bare.matches("(?s).*y.*|.*ddd.*|.*d.*m.*h.*|.*m.*d.*")
            || (!hasTime && bare.matches("(?s).*[dm].*"));
    if (hasDate) {
      return new NumberStyle(hasTime ? Kind.TIMESTAMP : Kind.DATE, "", 0);
    }
    Matcher decimals = Pattern.compile("\\.(0+)[^%e]*$").matcher(bare);
    return new NumberStyle(
        hasTime ? Kind.TIME : Kind.NUMBER,
        bare.matches("(?s).*[.,%e?/].*") ? "" : mask(section),
        decimals.find() ? Math.min(decimals.group(1).length(), EXCELS_DIGITS.getPrecision()) : 0);
  }

  /**
   * Its places for digits, from the first 0 on, with the marks between them. A zero that is always
   * printed is an o.
   */
  private static String mask(String section) {
    String mask =
        LITERAL_ZEROS
            .matcher(section.replaceAll("\\[[^]]*]|[_*].", ""))
            .replaceFirst(zeros -> "\0".repeat(zeros.group().replaceAll("[^0]", "").length()))
            .replaceAll("\"([- ./]*)\"|\"[^\"]*\"", "$1")
            .replaceAll("[^-0# ./\\x00]", "")
            .replaceAll("^[-# ./]+|[- ./]+$", "")
            .replace('#', '0')
            .replace('\0', 'o');
    // A lone dot could pass for a decimal mark.
    String safe = mask.matches("[o0]*\\.0*") ? mask.replace(".", "") : mask;
    return safe.length() > 1 ? safe : "";
  }

  /** Spells a length of time, whose hours run on. */
  static String duration(long millis) {
    Duration length = Duration.ofMillis(Math.abs(millis));
    return (millis < 0 ? "-" : "")
        + (length.toHours() < 10 ? "0" : "")
        + length.toHours()
        + Values.spell(LocalTime.MIDNIGHT.plus(length)).substring(2);
  }

  /** Spells a stored number. */
  String show(String stored, boolean from1904, char decimalMark) {
    if (!Double.isFinite(Double.parseDouble(stored))
        || stored.length() > 400
        || HUGE_EXPONENT.matcher(stored).matches()) {
      return stored;
    }
    BigDecimal exact = new BigDecimal(stored);
    if (kind != Kind.NUMBER
        && exact.doubleValue() > FIRST_DAY
        && exact.doubleValue() < LAST_DAY + 1) {
      return moment(
          exact
              .multiply(BigDecimal.valueOf(MILLIS_PER_DAY))
              .setScale(0, RoundingMode.HALF_UP)
              .longValueExact(),
          from1904);
    }
    BigDecimal number = exact.round(EXCELS_DIGITS).stripTrailingZeros();
    if (number.precision() - number.scale() > EXCELS_DIGITS.getPrecision()) {
      // Excel has dropped the rest of its digits, and zeros in their place would pass for them.
      return number.toString().replace('.', decimalMark);
    }
    if (!mask.isEmpty() && number.signum() >= 0 && number.scale() <= 0) {
      return masked(number.toPlainString());
    }
    return number
        .setScale(Math.max(number.scale(), leastDecimals))
        .toPlainString()
        .replace('.', decimalMark);
  }

  private String moment(long millis, boolean from1904) {
    long day = Math.floorDiv(millis, MILLIS_PER_DAY);
    // A time of day may hide a date, but none of the first year.
    if (kind == Kind.DURATION || (kind == Kind.TIME && day < 366)) {
      return duration(millis);
    }
    String time = Values.spell(LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis)));
    // Excel takes 1900 for a leap year.
    LocalDate origin =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, day >= 0 && day < DAY_THAT_NEVER_WAS ? 31 : 30);
    String date =
        !from1904 && day == DAY_THAT_NEVER_WAS
            ? "1900-02-29"
            : !from1904 && day == 0 ? "1900-01-00" : origin.plusDays(day).toString();
    return kind == Kind.DATE && millis % MILLIS_PER_DAY == 0 ? date : date + " " + time;
  }

  private String masked(String digits) {
    StringBuilder shown = new StringBuilder(mask);
    int left = digits.length();
    for (int at = mask.length() - 1; at >= 0 && left > 0; at--) {
      if (mask.charAt(at) == '0') {
        shown.setCharAt(at, digits.charAt(--left));
      }
    }
    int printed = mask.lastIndexOf('o') + 1;
    return "0".repeat(printed) + digits.substring(0, left) + shown.substring(printed);
  }
}
