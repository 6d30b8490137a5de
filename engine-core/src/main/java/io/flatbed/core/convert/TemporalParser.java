package io.flatbed.core.convert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Formats;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps, and refuses to drop or invent a part of one. */
final class TemporalParser implements ValueParser {
  private static final Pattern DATE_CELL =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d|(\\d{4}-\\d\\d-\\d\\d )?\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");

  private final DateSpelling spelling;
  private final boolean dateCells;
  private final @Nullable ZoneId defaultZone;
  private final Conversion target;
  private final Type.Kind kind;
  private final LongAdder adjusted;

  /** The length of the usual spelling, or -1 if this column has none. */
  private final int isoLength;

  TemporalParser(Formats formats, Conversion target, boolean dateCells, LongAdder adjusted) {
    this.dateCells = dateCells;
    this.spelling = new DateSpelling(formats.dates());
    this.defaultZone = formats.zone();
    this.target = target;
    this.kind = target.type().kind();
    this.adjusted = adjusted;
    isoLength =
        !target.patterns().isEmpty()
            ? -1
            : switch (kind) {
              case DATE -> IsoText.DATE_LENGTH;
              case TIMESTAMP -> IsoText.DATE_LENGTH + 1 + IsoText.TIME_LENGTH;
              default -> -1;
            };
  }

  @Override
  public Optional<Cells> view(Cells cells) {
    for (int row = 0; row < cells.size(); row++) {
      if (!cells.isNull(row) && !isIso(cells.bytes(), cells.start(row), cells.end(row), ' ')) {
        return Optional.empty();
      }
    }
    return Optional.of(cells);
  }

  @Override
  public boolean parseUsual(byte[] bytes, int from, int to, CellsBuilder out) {
    int gap = from + IsoText.DATE_LENGTH;
    if (!isIso(bytes, from, to, gap < to && bytes[gap] == 'T' ? 'T' : ' ')) {
      return false;
    }
    out.append(bytes, from, gap);
    if (gap < to) {
      out.append((byte) ' ').append(bytes, gap + 1, to);
    }
    out.end();
    return true;
  }

  private boolean isIso(byte[] bytes, int from, int to, char beforeTime) {
    int gap = from + IsoText.DATE_LENGTH;
    return to - from == isoLength
        && IsoText.isDate(bytes, from)
        && (gap == to || (bytes[gap] == beforeTime && IsoText.isTime(bytes, gap + 1)));
  }

  @Override
  public String parse(String text) throws BadValue {
    DateTimeParts moment = target.patterns().isEmpty() ? spelling.read(text) : readByPattern(text);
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
    } else if (kind == Type.Kind.DATE
        && (!time.equals(LocalTime.MIDNIGHT) || moment.endsTheDay())) {
      drop("a time of day", "use timestamp");
    }
    if (moment.endsTheDay() && kind == Type.Kind.TIME) {
      throw BadValue.unfit(
          "out-of-range",
          "is the end of a day, which "
              + target.holder()
              + " cannot tell from its start; write 23:59:59 or 00:00");
    }
    int days = moment.endsTheDay() ? 1 : 0;
    if (date != null && date.plusDays(days).getYear() > 9999) {
      throw BadValue.unfit("out-of-range", "is after the year 9999; write 23:59:59");
    }
    return Values.spell(
        switch (kind) {
          case TIME -> time;
          case DATE -> requireNonNull(date);
          case TIMESTAMP -> requireNonNull(date).plusDays(days).atTime(time);
          default ->
              inZone(
                  requireNonNull(date).plusDays(days).atTime(time),
                  moment.zone() != null ? moment.zone() : defaultZone);
        });
  }

  private @Nullable DateTimeParts readByPattern(String text) throws BadValue {
    DateTimeParts written =
        target.patterns().stream()
            .map(pattern -> DateTimeParts.read(text, pattern.formatter()))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (!dateCells || !DATE_CELL.matcher(text).matches()) {
      return written;
    }
    if (written == null) {
      return spelling.read(text);
    }
    LocalDate date = written.date();
    if (date != null && date.getDayOfMonth() <= 12 && !text.startsWith(date.toString())) {
      throw BadValue.unfit(
          "ambiguous-date",
          "could be a date cell, or text that has its day before its month; write the month's"
              + " name");
    }
    return written;
  }

  private BadValue notOfTheType(String text) {
    String remedy =
        target.patterns().isEmpty()
            ? "write it like "
                + (kind == Type.Kind.TIME
                    ? "17:00:00"
                    : kind == Type.Kind.DATE ? "2024-01-31" : "2024-01-31 17:00:00")
            : "write it as "
                + target.patterns().stream().map(DatePattern::toString).collect(joining(" or "));
    BadValue bad =
        ExcelDamage.notA(
            kind == Type.Kind.TIMESTAMPTZ ? "timestamp" : kind.toString(), text, remedy);
    return bad.hasAdvice() || !bad.isInvalid()
        ? bad
        : bad.advising(
            target.patterns().isEmpty()
                ? "or give the column a format"
                : "that is the column's format");
  }

  private void drop(String part, String remedy) throws BadValue {
    if (target.excess() != Conversion.Excess.CUT) {
      throw BadValue.unfit(
              "too-precise",
              "has " + part + ", which " + target.holder() + " cannot hold; leave that out")
          .advising("or " + remedy + " or, if it may be dropped, set excess: cut on the column");
    }
    adjusted.increment();
  }

  private static OffsetDateTime inZone(LocalDateTime local, @Nullable ZoneId zone) throws BadValue {
    if (zone == null) {
      throw BadValue.unfit("no-zone", "has no time zone; add its offset")
          .advising("or give formats the sender's zone, as in {zone: Europe/Oslo}");
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw BadValue.unfit(
          "no-zone", "falls where the clocks change in " + zone + "; add its offset");
    }
    return local.atOffset(offsets.get(0));
  }
}
