package io.flatbed.api.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;

/**
 * The one spelling of each type: {@code -12}, {@code 1234.50}, {@code true}, {@code 2024-01-31},
 * {@code 17:00:00.5}, {@code 2024-01-31 17:00:00} and {@code 2024-01-31 17:00:00+01:00}.
 */
public final class Values {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);
  private static final DateTimeFormatter TIMESTAMPTZ =
      new DateTimeFormatterBuilder()
          .append(TIMESTAMP)
          .appendOffset("+HH:MM:ss", "+00:00")
          .toFormatter(Locale.ROOT);

  private Values() {}

  /** Spells a string, number, boolean or {@code java.time} value. */
  public static String spell(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if ((value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime timestamp) {
      return TIMESTAMP.format(timestamp);
    } else if (value instanceof OffsetDateTime timestamp) {
      return TIMESTAMPTZ.format(timestamp);
    }
    return value.toString();
  }

  /**
   * Reads the one spelling as a {@code String}, {@code Long}, {@link BigDecimal}, {@code Double},
   * {@code Boolean}, {@link LocalDate}, {@link LocalTime}, {@link LocalDateTime} or {@link
   * OffsetDateTime}.
   */
  public static Object read(Type.Kind kind, String spelled) {
    return switch (kind) {
      case TEXT -> spelled;
      case INTEGER -> Long.valueOf(spelled);
      case DECIMAL -> new BigDecimal(spelled);
      case FLOAT -> Double.valueOf(spelled);
      case BOOLEAN -> Boolean.valueOf(spelled);
      case DATE -> date(spelled);
      case TIME -> LocalTime.parse(spelled);
      case TIMESTAMP -> LocalDateTime.parse(spelled, TIMESTAMP);
      case TIMESTAMPTZ -> OffsetDateTime.parse(spelled, TIMESTAMPTZ);
    };
  }

  /** A formatter takes several times as long over the usual year of four digits. */
  private static LocalDate date(String spelled) {
    return spelled.length() == "2024-01-31".length()
            && spelled.charAt(4) == '-'
            && spelled.charAt(7) == '-'
        ? LocalDate.of(
            Integer.parseInt(spelled, 0, 4, 10),
            Integer.parseInt(spelled, 5, 7, 10),
            Integer.parseInt(spelled, 8, 10, 10))
        : LocalDate.parse(spelled);
  }
}
