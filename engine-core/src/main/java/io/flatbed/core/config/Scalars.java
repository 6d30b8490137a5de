package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.Problem;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one value as the type of its option. */
final class Scalars {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  /**
   * Looking for a method that is not there throws, which is slow for each of thousands of columns.
   */
  private static final ClassValue<Optional<Method>> PARSERS =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
          return findParser(type);
        }
      };

  private Scalars() {}

  /**
   * Throws {@link IllegalArgumentException} with fact and remedy if the text is not of the type.
   */
  static Object read(String text, Class<?> type) {
    if (type == String.class) {
      return text;
    } else if (type == boolean.class || type == Boolean.class) {
      return truth(text);
    } else if (type == int.class || type == Integer.class) {
      return number(text, BigDecimal::intValueExact, "a whole number");
    } else if (type == long.class || type == Long.class) {
      return number(text, BigDecimal::longValueExact, "a whole number");
    } else if (type == BigDecimal.class) {
      return number(text, number -> number, "a number");
    } else if (type == Duration.class) {
      return duration(text);
    } else if (type == Charset.class) {
      return charset(text);
    } else if (type == ZoneId.class) {
      return zone(text);
    } else if (type.isEnum()) {
      return choice(text, type);
    }
    Method parser =
        parser(type)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the plugin declares it as "
                            + type.getName()
                            + ", which no option can be"));
    return Reflection.call(() -> parser.invoke(null, text));
  }

  /** The type's own {@code static parse(String)}, if it has one. */
  static Optional<Method> parser(Class<?> type) {
    return PARSERS.get(type);
  }

  private static Optional<Method> findParser(Class<?> type) {
    try {
      Method parse = type.getMethod("parse", String.class);
      return Modifier.isStatic(parse.getModifiers()) && parse.trySetAccessible()
          ? Optional.of(parse)
          : Optional.empty();
    } catch (NoSuchMethodException e) {
      return Optional.empty();
    }
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw refusal(text, "true or false");
    };
  }

  private static Object number(String text, Function<BigDecimal, Object> narrow, String expected) {
    try {
      return narrow.apply(new BigDecimal(text.replace("_", "")));
    } catch (ArithmeticException | NumberFormatException e) {
      throw refusal(text, expected);
    }
  }

  private static Duration duration(String text) {
    Matcher form = DURATION.matcher(text.equals("0") ? "0s" : text);
    if (!form.matches()) {
      throw refusal(text, "a length of time; write it like 500ms, 5s, 10m, 2h or 30d");
    }
    return Duration.of(Long.parseLong(form.group(1)), requireNonNull(UNITS.get(form.group(2))));
  }

  private static Charset charset(String text) {
    try {
      return Charset.forName(text);
    } catch (IllegalArgumentException e) {
      throw refusal(text, "an encoding; write it like UTF-8, windows-1252, ISO-8859-1 or UTF-16");
    }
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw refusal(text, "a time zone; write it like UTC, Europe/Oslo or +01:00");
    }
  }

  private static Object choice(String text, Class<?> type) {
    List<String> choices = OptionSpec.choices(type);
    int index = choices.indexOf(text.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw refusal(text, "one of " + String.join(", ", choices));
    }
    return type.getEnumConstants()[index];
  }

  private static IllegalArgumentException refusal(String text, String expected) {
    return new IllegalArgumentException(Problem.quote(text) + " is not " + expected);
  }
}
