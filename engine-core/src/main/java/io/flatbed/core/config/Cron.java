package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.flatbed.api.problem.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times in the five fields of a crontab. One that the clocks skip comes as they jump, and one that
 * they repeat comes the first time.
 */
public final class Cron {
  private static final Map<String, String> WORDS =
      Map.of(
          "@hourly",
          "0 * * * *",
          "@daily",
          "0 0 * * *",
          "@weekly",
          "0 0 * * 0",
          "@monthly",
          "0 0 1 * *",
          "@yearly",
          "0 0 1 1 *");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final List<String> DAYS = List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat");
  private static final Pattern ITEM =
      Pattern.compile("(?:\\*|(\\w{1,3})(?:-(\\w{1,3}))?)(?:/([1-9]\\d?))?");

  /** The 29th of February can be eight years away. */
  private static final int FURTHEST_DAYS = 8 * 366;

  private final String text;
  private final List<LocalTime> times = new ArrayList<>();
  private final BitSet days;
  private final BitSet months;
  private final BitSet weekdays;
  private final boolean lastDay;
  private final boolean eitherDay;

  private Cron(String text, List<String> fields) {
    this.text = text;
    BitSet minutes = field(fields.get(0), 0, 59, List.of());
    field(fields.get(1), 0, 23, List.of()).stream()
        .forEach(hour -> minutes.stream().forEach(minute -> times.add(LocalTime.of(hour, minute))));
    lastDay = fields.get(2).equals("l");
    days = lastDay ? new BitSet() : field(fields.get(2), 1, 31, List.of());
    months = field(fields.get(3), 1, 12, MONTHS);
    weekdays = field(fields.get(4), 0, 7, DAYS);
    weekdays.set(7, weekdays.get(0) || weekdays.get(7));
    eitherDay = !fields.get(2).startsWith("*") && !fields.get(4).startsWith("*");
  }

  public static Cron parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    List<String> fields = List.of(WORDS.getOrDefault(lower, lower).split("\\s+", -1));
    if (fields.size() != 5) {
      throw new IllegalArgumentException(
          Problem.quote(text)
              + " is not minute, hour, day, month and weekday; write it like \"0 7 * * mon-fri\"");
    }
    Cron cron = new Cron(text, fields);
    if (cron.daysFrom(LocalDate.EPOCH, 1).findAny().isEmpty()) {
      throw new IllegalArgumentException(
          Problem.quote(text) + " never comes; no such month has that day");
    }
    return cron;
  }

  /** The first time after a moment. */
  public Instant after(Instant moment, ZoneId zone) {
    return daysFrom(LocalDate.ofInstant(moment, zone).minusDays(1), 1)
        .flatMap(day -> times.stream().map(time -> instant(day.atTime(time), zone)))
        .filter(moment::isBefore)
        .findFirst()
        .orElseThrow();
  }

  /** The last time before a moment. */
  public Instant before(Instant moment, ZoneId zone) {
    return daysFrom(LocalDate.ofInstant(moment, zone).plusDays(1), -1)
        .flatMap(day -> Lists.reverse(times).stream().map(time -> instant(day.atTime(time), zone)))
        .filter(moment::isAfter)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public String toString() {
    return text;
  }

  private Stream<LocalDate> daysFrom(LocalDate first, int step) {
    return Stream.iterate(first, day -> day.plusDays(step)).limit(FURTHEST_DAYS).filter(this::isOn);
  }

  /** As in cron, where both the day and the weekday are given, either will do. */
  private boolean isOn(LocalDate day) {
    boolean ofMonth =
        lastDay ? day.getDayOfMonth() == day.lengthOfMonth() : days.get(day.getDayOfMonth());
    boolean ofWeek = weekdays.get(day.getDayOfWeek().getValue());
    return months.get(day.getMonthValue()) && (eitherDay ? ofMonth || ofWeek : ofMonth && ofWeek);
  }

  private static Instant instant(LocalDateTime time, ZoneId zone) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap() ? change.getInstant() : time.atZone(zone).toInstant();
  }

  private static BitSet field(String field, int least, int most, List<String> names) {
    BitSet values = new BitSet();
    for (String item : field.split(",", -1)) {
      Matcher range = ITEM.matcher(item);
      boolean fits = range.matches();
      int from = !fits || range.group(1) == null ? least : number(range.group(1), least, names);
      int to =
          !fits || range.group(1) == null || (range.group(2) == null && range.group(3) != null)
              ? most
              : number(requireNonNullElse(range.group(2), range.group(1)), least, names);
      // A week that starts on Monday ends on Sunday.
      to = names.equals(DAYS) && to == 0 && from > 0 ? most : to;
      if (!fits || from < least || to > most || from > to) {
        throw new IllegalArgumentException(
            Problem.quote(item)
                + " is not from "
                + least
                + " to "
                + most
                + ", nor a rising range such as 1-5, nor a step such as */5");
      }
      for (int value = from;
          value <= to;
          value += range.group(3) == null ? 1 : Integer.parseInt(range.group(3))) {
        values.set(value);
      }
    }
    return values;
  }

  /** Less than the least if it is neither. */
  private static int number(String word, int least, List<String> names) {
    return word.matches("\\d+") ? Integer.parseInt(word) : least + names.indexOf(word);
  }
}
