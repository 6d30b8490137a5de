package io.flatbed.plugin.rules.spi;

import static io.flatbed.api.data.Type.Kind.DATE;
import static io.flatbed.api.data.Type.Kind.DECIMAL;
import static io.flatbed.api.data.Type.Kind.TEXT;
import static io.flatbed.api.data.Type.Kind.TIMESTAMP;

import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.problem.PipelineException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;

/** The function {@code FORMAT}. */
final class Formatting {
  private Formatting() {}

  static Term of(Call call) {
    call.as(TEXT, TEXT);
    Term value = call.arguments().get(0);
    boolean isOfDigits = call.literal(1).replaceAll("'[^']*'", "").matches("(?s).*[0#].*");
    return value.kind().isNumeric() || (isOfDigits && !value.kind().isTemporal())
        ? ofNumber(call)
        : ofTime(call, value.kind().isTemporal() ? value : call.coercion().to(TIMESTAMP, value));
  }

  private static Term ofNumber(Call call) {
    DecimalFormat format = call.pattern(1, Formatting::numberFormat);
    return call.gives(
        TEXT,
        call.as(DECIMAL, TEXT),
        values -> {
          synchronized (format) {
            // What rounds to nothing has no sign.
            String zero = format.format(BigDecimal.ZERO);
            return format.format(values.number(0).abs()).equals(zero)
                ? zero
                : format.format(values.number(0));
          }
        });
  }

  private static DecimalFormat numberFormat(String pattern) {
    if (!pattern.contains("0") && !pattern.contains("#")) {
      throw new IllegalArgumentException("it has no place for a digit; write it like #,##0.00");
    }
    DecimalFormat format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
    format.setRoundingMode(RoundingMode.HALF_UP);
    return format;
  }

  private static DatePattern datePattern(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.contains("m") && !letters.matches("(?s).*[HhKks].*")) {
      throw new IllegalArgumentException("m is the minute, so for the month write MM");
    }
    return DatePattern.parse(pattern);
  }

  private static Term ofTime(Call call, Term value) {
    Term whole = value.kind() == DATE ? call.coercion().to(TIMESTAMP, value) : value;
    DateTimeFormatter format = call.pattern(1, Formatting::datePattern).formatter();
    OffsetDateTime any = OffsetDateTime.of(LocalDate.EPOCH, LocalTime.NOON, ZoneOffset.UTC);
    try {
      format.formatTo(
          whole.kind() == TIMESTAMP
              ? any.toLocalDateTime()
              : whole.kind() == Type.Kind.TIME ? any.toLocalTime() : any,
          new StringBuilder());
    } catch (DateTimeException e) {
      throw new PipelineException(
          "the pattern of FORMAT asks for more than a " + value.kind() + " has");
    }
    return call.gives(
        TEXT, List.of(whole), values -> format.format((TemporalAccessor) values.get(0)));
  }
}
