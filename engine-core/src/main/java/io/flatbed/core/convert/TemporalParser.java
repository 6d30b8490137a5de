package io.flatbed.core.convert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Formats;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps, and refuses to drop or invent a part of one. */
final class TemporalParser implements ValueParser {
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int TIMESTAMP_LENGTH = "2024-01-31 17:00:00".length();

  private final DateSpelling spelling;
  private final @Nullable ZoneId defaultZone;
  private final Conversion target;
  private final Type.Kind kind;
  private final LongAdder adjusted;

  TemporalParser(Formats formats, Conversion target, LongAdder adjusted) {
    this.spelling = new DateSpelling(formats.dates());
    this.defaultZone = formats.zone();
    this.target = target;
    this.kind = target.type().kind();
    this.adjusted = adjusted;
  }

  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    if (!target.patterns().isEmpty()) {
      return false;
    }
    if (kind == Type.Kind.DATE && to - from == DATE_LENGTH && isIsoDate(bytes, from)) {
      out.append(bytes, from, to).end();
      return true;
    }
    int gap = from + DATE_LENGTH;
    if (kind == Type.Kind.TIMESTAMP
        && to - from == TIMESTAMP_LENGTH
        && isIsoDate(bytes, from)
        && (bytes[gap] == ' ' || bytes[gap] == 'T')
        && isIsoTime(bytes, gap + 1)) {
      out.append(bytes, from, gap).append((byte) ' ').append(bytes, gap + 1, to).end();
      return true;
    }
    return false;
  }

  private static boolean isIsoDate(byte[] bytes, int at) {
    int century = twoDigits(bytes, at);
    int year = twoDigits(bytes, at + 2);
    int month = twoDigits(bytes, at + 5);
    int day = twoDigits(bytes, at + 8);
    return bytes[at + 4] == '-'
        && bytes[at + 7] == '-'
        && century > 0
        && year >= 0
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(century * 100L + year)));
  }

  private static boolean isIsoTime(byte[] bytes, int at) {
    int hour = twoDigits(bytes, at);
    int minute = twoDigits(bytes, at + 3);
    int second = twoDigits(bytes, at + 6);
    return bytes[at + 2] == ':'
        && bytes[at + 5] == ':'
        && (hour | minute | second) >= 0
        && hour < 24
        && minute < 60
        && second < 60;
  }

  private static int twoDigits(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
  }

  @Override
  public String parse(String text) throws BadValue {
    Moment moment = target.patterns().isEmpty() ? spelling.read(text) : readByPattern(text);
    LocalDate date = moment == null ? null : moment.date();
    if (moment == null || (kind == Type.Kind.TIME ? moment.time() == null : date == null)) {
      throw notOfTheType(text);
    }
    LocalTime time = requireNonNullElse(moment.time(), LocalTime.MIDNIGHT);
    if (date != null && date.getYear() < 1) {
      throw BadValue.invalid("no-such-date", "is before the year 1; correct it");
    }
    if (kind != Type.Kind.TIMESTAMPTZ && moment.zone() != null) {
      drop("a time zone", "use timestamptz");
    } else if (kind == Type.Kind.TIME && date != null) {
      drop("a date", "use timestamp");
    } else if (kind == Type.Kind.DATE && !time.equals(LocalTime.MIDNIGHT)) {
      drop("a time of day", "use timestamp");
    }
    return Values.spell(
        switch (kind) {
          case TIME -> time;
          case DATE -> requireNonNull(date);
          case TIMESTAMP -> requireNonNull(date).atTime(time);
          default ->
              inZone(
                  requireNonNull(date).atTime(time),
                  moment.zone() != null ? moment.zone() : defaultZone);
        });
  }

  private @Nullable Moment readByPattern(String text) {
    for (DatePattern pattern : target.patterns()) {
      try {
        return Moment.of(pattern.formatter().parse(text));
      } catch (DateTimeParseException e) {
        // The next pattern may fit; if none does, the caller names them all.
      }
    }
    return null;
  }

  private BadValue notOfTheType(String text) {
    String remedy =
        target.patterns().isEmpty()
            ? "write it like "
                + (kind == Type.Kind.TIME
                    ? "17:00:00"
                    : kind == Type.Kind.DATE ? "2024-01-31" : "2024-01-31 17:00:00")
                + ", or give the column a format"
            : "the column's format is "
                + target.patterns().stream().map(DatePattern::toString).collect(joining(" or "));
    return ExcelDamage.notA(
        kind == Type.Kind.TIMESTAMPTZ ? "timestamp" : kind.toString(), text, remedy);
  }

  private void drop(String part, String remedy) throws BadValue {
    if (target.excess() != Conversion.Excess.CUT) {
      throw BadValue.unfit(
          "too-precise",
          "has "
              + part
              + ", which "
              + target.holder()
              + " cannot hold; "
              + remedy
              + ", or set excess: cut on the column");
    }
    adjusted.increment();
  }

  private static OffsetDateTime inZone(LocalDateTime local, @Nullable ZoneId zone) throws BadValue {
    if (zone == null) {
      throw BadValue.unfit(
          "no-zone",
          "has no time zone; add its offset, or set formats: {zone: UTC} or the sender's zone");
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw BadValue.unfit(
          "no-zone", "falls where the clocks change in " + zone + "; add its offset");
    }
    return local.atOffset(offsets.get(0));
  }
}
