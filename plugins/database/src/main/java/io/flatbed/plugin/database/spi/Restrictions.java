package io.flatbed.plugin.database.spi;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Type;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** The demands that databases' types make, and would otherwise meet by changing a value. */
public final class Restrictions {
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** The usual spelling of a UUID. */
  public static final Restriction UUID =
      new Restriction(
          "not-a-uuid",
          "is not a UUID; write it like 123e4567-e89b-12d3-a456-426614174000",
          (cells, row) -> UUID_FORM.matcher(cells.text(row)).matches());

  /** The digits that a 32-bit float gives back. */
  public static final Restriction SINGLE_PRECISION =
      new Restriction(
          "too-precise",
          "has more digits than a real holds; shorten it",
          "or widen the column",
          (cells, row) -> {
            BigDecimal number = new BigDecimal(cells.text(row)).stripTrailingZeros();
            float nearest = Float.parseFloat(cells.text(row));
            return Float.isFinite(nearest)
                && new BigDecimal(nearest).subtract(number).abs().compareTo(number.ulp()) < 0;
          });

  /** Text could stand for bytes in several ways, and Flatbed guesses none. */
  public static final Restriction BINARY =
      new Restriction(
          "binary-column",
          "is for a binary column",
          "load it into a text column, and convert it in after",
          (cells, row) -> false);

  private Restrictions() {}

  /** A type of whole numbers within bounds. */
  public static ColumnType integer(String sql, long least, long most) {
    return ColumnType.of(
        sql, Type.of(Type.Kind.INTEGER), range(sql.toLowerCase(Locale.ROOT), least, most));
  }

  private static Restriction range(String type, long least, long most) {
    int safeDigits = Long.toString(most).length() - 1;
    return new Restriction(
        "out-of-range",
        "is outside %s's range of %d to %d; correct it".formatted(type, least, most),
        "or widen the column",
        (cells, row) -> {
          if (cells.length(row) <= safeDigits && cells.bytes()[cells.start(row)] != '-') {
            return true;
          }
          long value = Long.parseLong(cells.text(row));
          return value >= least && value <= most;
        });
  }

  /** Times with at most so many decimals of a second. */
  public static Restriction secondDecimals(int most) {
    return new Restriction(
        "too-precise",
        "has more than the " + most + " decimals of a second that the column holds; shorten it",
        "or widen the column",
        (cells, row) -> {
          byte[] bytes = cells.bytes();
          int decimals = -1;
          String upToSeconds =
              bytes[cells.start(row) + 2] == ':' ? "17:00:00" : "2024-01-31 17:00:00";
          for (int at = cells.start(row) + upToSeconds.length(); at < cells.end(row); at++) {
            if (bytes[at] == '.' || (decimals >= 0 && bytes[at] >= '0' && bytes[at] <= '9')) {
              decimals++;
            } else if (decimals >= 0) {
              break;
            }
          }
          return decimals <= most;
        });
  }

  /** Text whose length is counted in UTF-16 units, in which an emoji takes two. */
  public static Restriction utf16Length(int most) {
    return new Restriction(
        "too-long",
        "is longer than the " + most + " characters that the column holds; shorten it",
        "or widen the column",
        (cells, row) -> cells.length(row) <= most || cells.text(row).length() <= most);
  }
}
