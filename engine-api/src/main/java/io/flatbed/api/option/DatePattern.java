package io.flatbed.api.option;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A {@link DateTimeFormatter} pattern as operators write it: strict, in English, with two-digit
 * years in 1950-2049, and refusing the letters that are usually a slip.
 */
public final class DatePattern {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'?|([A-Za-z])\\1*|.", Pattern.DOTALL);
  private static final int FIRST_TWO_DIGIT_YEAR = 1950;

  private final String text;
  private final DateTimeFormatter formatter;

  private DatePattern(String text, DateTimeFormatter formatter) {
    this.text = text;
    this.formatter = formatter;
  }

  /** Reads a pattern such as {@code M/d/yyyy H:mm}. */
  public static DatePattern parse(String text) {
    List<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
    refuseSlips(text, tokens);
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      for (String token : tokens) {
        if (token.equals("yy")) {
          builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
        } else if (token.startsWith("y")) {
          builder.appendValue(ChronoField.YEAR, 4);
        } else {
          builder.appendPattern(token);
        }
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "\"%s\" is not a date pattern (%s); put other letters in single quotes, as in yyyy-MM-dd'T'HH:mm"
              .formatted(text, e.getMessage()),
          e);
    }
    return new DatePattern(
        text, builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT));
  }

  private static void refuseSlips(String text, List<String> tokens) {
    List<String> slips = new ArrayList<>();
    for (String token : tokens) {
      if (token.startsWith("Y")) {
        slips.add(token + " is the year of the week, so write " + token.replace('Y', 'y'));
      } else if (token.equals("D") || token.equals("DD")) {
        slips.add(token + " is the day of the year, so write " + token.replace('D', 'd'));
      } else if (token.startsWith("h") && !tokens.contains("a")) {
        slips.add(
            token
                + " is the hour on a 12-hour clock, so write "
                + token.replace('h', 'H')
                + " or add a");
      }
    }
    if (!slips.isEmpty()) {
      throw new IllegalArgumentException("in \"" + text + "\", " + String.join("; ", slips));
    }
  }

  /** The formatter, which is safe for any thread. */
  public DateTimeFormatter formatter() {
    return formatter;
  }

  @Override
  public String toString() {
    return text;
  }
}
