package io.flatbed.core.convert;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/** The parts of a date and time that a text gave. */
record Moment(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone) {
  static Moment of(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return new Moment(
        date,
        parsed.query(TemporalQueries.localTime()),
        offset != null ? offset : parsed.query(TemporalQueries.zone()));
  }
}
