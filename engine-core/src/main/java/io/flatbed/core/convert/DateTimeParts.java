package io.flatbed.core.convert;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a date and time that a text gave.
 *
 * @param endsTheDay whether the time was 24:00, which is given as midnight of the same date
 */
record DateTimeParts(
    @Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone, boolean endsTheDay) {
  /** Gives null for text that does not fit. */
  static @Nullable DateTimeParts read(String text, DateTimeFormatter format) {
    try {
      return of(format.parse(text), false);
    } catch (DateTimeParseException e) {
      return endOfDay(text, format);
    }
  }

  /** Only a lax reading takes 24:00, and that would also move the 31st of April. */
  private static @Nullable DateTimeParts endOfDay(String text, DateTimeFormatter format) {
    try {
      TemporalAccessor written = format.parseUnresolved(text, new ParsePosition(0));
      if (written == null || !has(written, ChronoField.HOUR_OF_DAY, 24)) {
        return null;
      }
      DateTimeParts moment = of(format.withResolverStyle(ResolverStyle.SMART).parse(text), true);
      return moment.date == null
              || !written.isSupported(ChronoField.DAY_OF_MONTH)
              || has(written, ChronoField.DAY_OF_MONTH, moment.date.getDayOfMonth())
          ? moment
          : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static boolean has(TemporalAccessor written, ChronoField field, int value) {
    return written.isSupported(field) && written.getLong(field) == value;
  }

  private static DateTimeParts of(TemporalAccessor parsed, boolean endsTheDay) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return new DateTimeParts(
        date != null && endsTheDay ? date.minusDays(1) : date,
        parsed.query(TemporalQueries.localTime()),
        offset != null ? offset : parsed.query(TemporalQueries.zone()),
        endsTheDay);
  }
}
