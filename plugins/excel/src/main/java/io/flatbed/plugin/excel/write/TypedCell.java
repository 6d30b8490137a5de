package io.flatbed.plugin.excel.write;

import io.flatbed.api.data.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a value as a cell of its type or, where that would change it, as text. */
final class TypedCell {
  private static final int MOST_DIGITS = 15;
  private static final int MOST_DECIMALS = 30;
  private static final int DIGITS_SHOWN_UNASKED = 11;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  /**
   * Excel counts a 29 February 1900, and other programs do not, so they differ on the days before
   * it.
   */
  private static final LocalDate FIRST_SURE_DAY = LocalDate.of(1900, 3, 1);

  private record Typed(Number value, @Nullable String format) {}

  private TypedCell() {}

  static void write(Worksheet sheet, int row, int column, Type.Kind kind, String spelled) {
    if (kind == Type.Kind.BOOLEAN) {
      sheet.value(row, column, Boolean.valueOf(spelled));
      return;
    }
    Typed typed =
        switch (kind) {
          case INTEGER, DECIMAL, FLOAT -> number(new BigDecimal(spelled));
          case DATE -> moment(LocalDate.parse(spelled), LocalTime.MIDNIGHT, "yyyy-mm-dd");
          case TIME -> moment(null, LocalTime.parse(spelled), "hh:mm:ss");
          case TIMESTAMP ->
              moment(
                  LocalDate.parse(spelled.substring(0, spelled.indexOf(' '))),
                  LocalTime.parse(spelled.substring(spelled.indexOf(' ') + 1)),
                  "yyyy-mm-dd hh:mm:ss");
          case TEXT, BOOLEAN, TIMESTAMPTZ -> null;
        };
    if (typed == null) {
      CellText.write(sheet, row, column, spelled);
      return;
    }
    sheet.value(row, column, typed.value());
    if (typed.format() != null) {
      sheet.style(row, column).format(typed.format()).set();
    }
  }

  private static @Nullable Typed number(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    if (bare.precision() - Math.min(0, bare.scale()) > MOST_DIGITS
        || number.scale() > MOST_DECIMALS) {
      return null;
    }
    return new Typed(
        number,
        number.scale() > 0
            ? "0." + "0".repeat(number.scale())
            : number.precision() > DIGITS_SHOWN_UNASKED ? "0" : null);
  }

  private static @Nullable Typed moment(@Nullable LocalDate day, LocalTime time, String format) {
    if ((day != null && day.isBefore(FIRST_SURE_DAY))
        || time.toNanoOfDay() % NANOS_PER_MILLI != 0) {
      return null;
    }
    double serial =
        (day == null ? 0 : ChronoUnit.DAYS.between(DAY_ZERO, day))
            + (double) time.toNanoOfDay() / Duration.ofDays(1).toNanos();
    return new Typed(serial, time.get(ChronoField.MILLI_OF_SECOND) == 0 ? format : format + ".000");
  }
}
