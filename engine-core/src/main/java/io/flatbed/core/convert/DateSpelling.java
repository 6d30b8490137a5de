package io.flatbed.core.convert;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.option.Formats;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times that need no pattern: ISO, year first, month names, or a declared order.
 */
final class DateSpelling {
  private static final int LONGEST = 80;
  private static final String TIME =
      "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:(?:[.,]|:(?=\\d{3}(?!\\d)))(?<fraction>\\d{1,9}))?)?(?:\\h?(?<half>[ap])\\.?m\\.?)?(?:\\h?(?<zone>z|utc|gmt|[-+]\\d\\d(?::?\\d\\d){0,2}))?";
  private static final Pattern DATE_AND_TIME = pattern("(?:(?<date>.+?)(?:t|,?\\h+))??" + TIME);
  private static final Pattern WEEKDAY =
      pattern("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,?\\h+");
  private static final Pattern COMPACT = pattern("([12]\\d{3})(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_FIRST =
      pattern("(\\d{4})[-/.\\h](\\d{1,2}|[a-z]{3,9})[-/.\\h](\\d{1,2})");
  private static final Pattern DAY_AND_NAME =
      pattern("(\\d{1,2})(?:st|nd|rd|th|\\.)?[-/\\h]?([a-z]{3,9})\\.?,?[-/\\h]?(\\d{4}|\\d\\d)");
  private static final Pattern NAME_AND_DAY =
      pattern(
          "([a-z]{3,9})\\.?[-/\\h]+(\\d{1,2})(?:st|nd|rd|th)?(?:,\\h*|[-/\\h]+)(\\d{4}|\\d\\d)");
  private static final Pattern ALL_NUMBERS =
      pattern("(\\d{1,2})([-/.])\\h?(\\d{1,2})\\2\\h?(\\d{4}|\\d\\d)");

  private static final List<Unmistakable> UNMISTAKABLE =
      List.of(
          new Unmistakable(YEAR_FIRST, 1, 2, 3), new Unmistakable(COMPACT, 1, 2, 3),
          new Unmistakable(DAY_AND_NAME, 3, 2, 1), new Unmistakable(NAME_AND_DAY, 3, 1, 2));

  /** A spelling that shows which part is which, and the groups that hold the parts. */
  private record Unmistakable(Pattern pattern, int year, int month, int day) {}

  private final Formats.@Nullable DateOrder order;

  DateSpelling(Formats.@Nullable DateOrder order) {
    this.order = order;
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  /** Gives null for text that is no date or time at all. */
  @Nullable DateTimeParts read(String text) throws BadValue {
    if (text.length() > LONGEST) {
      return null;
    }
    try {
      Matcher timed = DATE_AND_TIME.matcher(text);
      boolean hasTime = timed.matches();
      String datePart = hasTime ? timed.group("date") : text;
      LocalDate date = datePart == null ? null : date(WEEKDAY.matcher(datePart).replaceFirst(""));
      if (datePart != null && date == null) {
        return null;
      }
      if (!hasTime) {
        return new DateTimeParts(date, null, null, false);
      }
      boolean endsTheDay =
          timed.group("hour").equals("24")
              && Stream.of("minute", "second", "fraction", "half")
                  .allMatch(part -> requireNonNullElse(timed.group(part), "").matches("0*"));
      return new DateTimeParts(
          date,
          endsTheDay ? LocalTime.MIDNIGHT : time(timed),
          zone(timed.group("zone")),
          endsTheDay);
    } catch (DateTimeException e) {
      BadValue bad =
          BadValue.invalid("no-such-date", "is not on the calendar or the clock; correct it");
      throw order == null ? bad : bad.advising("or check formats.dates");
    }
  }

  private @Nullable LocalDate date(String text) throws BadValue {
    for (Unmistakable layout : UNMISTAKABLE) {
      Matcher parts = layout.pattern().matcher(text);
      if (parts.matches()) {
        return date(
            parts.group(layout.year()), parts.group(layout.month()), parts.group(layout.day()));
      }
    }
    Matcher form = ALL_NUMBERS.matcher(text);
    if (!form.matches()) {
      return null;
    }
    if (order == null && form.group(4).length() == 4) {
      throw BadValue.unfit(
              "ambiguous-date", "starts with its day or its month; write it like 2024-01-31")
          .advising(
              "if every file of the feed has the one order, set formats: {dates: day-first} or"
                  + " {dates: month-first}");
    }
    boolean dayFirst = order == Formats.DateOrder.DAY_FIRST;
    return date(form.group(4), form.group(dayFirst ? 3 : 1), form.group(dayFirst ? 1 : 3));
  }

  private static @Nullable LocalDate date(String year, String month, String day) throws BadValue {
    int monthNumber =
        Character.isDigit(month.charAt(0)) ? Integer.parseInt(month) : monthNamed(month);
    if (monthNumber < 0) {
      return null;
    }
    if (year.length() == 2) {
      throw BadValue.unfit("ambiguous-date", "has a two-digit year; write all four digits")
          .advising(
              "if the years fall in 1950-2049, give the column a format, such as M/d/yy or"
                  + " d-MMM-yy");
    }
    return LocalDate.of(Integer.parseInt(year), monthNumber, Integer.parseInt(day));
  }

  private static int monthNamed(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(upper))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(-1);
  }

  private static LocalTime time(Matcher form) {
    int hour = Integer.parseInt(form.group("hour"));
    if (form.group("half") != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (form.group("half").equalsIgnoreCase("p") ? 12 : 0);
    }
    String nanos = (requireNonNullElse(form.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        hour,
        Integer.parseInt(form.group("minute")),
        Integer.parseInt(requireNonNullElse(form.group("second"), "0")),
        Integer.parseInt(nanos));
  }

  private static @Nullable ZoneId zone(@Nullable String text) {
    if (text == null) {
      return null;
    }
    return Character.isLetter(text.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(text);
  }
}
