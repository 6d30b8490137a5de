package io.flatbed.api.data;

import io.flatbed.api.problem.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column's type.
 *
 * @param size the most characters of a text or digits of a decimal; 0 for no bound
 * @param scale the decimals of a bounded decimal
 */
public record Type(Kind kind, int size, int scale) {
  /** Text of any length. */
  public static final Type TEXT = of(Kind.TEXT);

  /** The most digits that a pipeline may declare for a decimal. */
  public static final int MOST_DIGITS = 38;

  private static final List<String> NAMES = Stream.of(Kind.values()).map(Kind::toString).toList();
  private static final Pattern FORM =
      Pattern.compile("([a-z]+) *(?:\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\))?");

  /** The families of types. */
  public enum Kind {
    /** Unicode text. */
    TEXT,
    /** A whole number of 64 bits. */
    INTEGER,
    /** An exact number. */
    DECIMAL,
    /** A binary number of 64 bits, never infinite. */
    FLOAT,
    /** True or false. */
    BOOLEAN,
    /** A day of the years 1 to 9999. */
    DATE,
    /** A time of day, to the nanosecond. */
    TIME,
    /** A date and time, in no zone. */
    TIMESTAMP,
    /** A date and time with an offset. */
    TIMESTAMPTZ;

    /** Whether values are numbers. */
    public boolean isNumeric() {
      return this == INTEGER || this == DECIMAL || this == FLOAT;
    }

    /** Whether values are dates, times or both. */
    public boolean isTemporal() {
      return this == DATE || this == TIME || this == TIMESTAMP || this == TIMESTAMPTZ;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The unbounded type of a kind. An unbounded decimal keeps the decimals that each value has. */
  public static Type of(Kind kind) {
    return new Type(kind, 0, 0);
  }

  /** Text of at most so many characters. */
  public static Type text(int length) {
    return new Type(Kind.TEXT, length, 0);
  }

  /** An exact number of so many digits, {@code scale} of them after the point. */
  public static Type decimal(int digits, int scale) {
    return new Type(Kind.DECIMAL, digits, scale);
  }

  /** Reads a type as a pipeline writes it, such as {@code text(50)} or {@code decimal(18,2)}. */
  public static Type parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    Matcher form = FORM.matcher(lower);
    if (lower.contains("(") && !lower.contains(")")) {
      throw new IllegalArgumentException(
          "\""
              + text
              + "\" is cut off at its comma; inside {...}, put the type in quotes, as in"
              + " \"decimal(18,2)\"");
    }

    if (!form.matches() || !NAMES.contains(form.group(1))) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a type; " + Spelling.hint(lower, NAMES));
    }
    Kind kind = Kind.valueOf(form.group(1).toUpperCase(Locale.ROOT));
    int size = form.group(2) == null ? 0 : Integer.parseInt(form.group(2));
    int scale = form.group(3) == null ? 0 : Integer.parseInt(form.group(3));
    if (kind == Kind.DECIMAL && (size < 1 || size > MOST_DIGITS || scale > size)) {
      throw new IllegalArgumentException(
          "a decimal needs its digits (at most 38) and how many of them are decimals, as in"
              + " decimal(18,2)");
    }
    boolean sized = form.group(2) != null;
    if (sized && kind != Kind.DECIMAL && (kind != Kind.TEXT || size < 1 || form.group(3) != null)) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a type; only text(n) and decimal(p,s) take sizes");
    }
    return new Type(kind, size, scale);
  }

  @Override
  public String toString() {
    if (size == 0) {
      return kind.toString();
    }
    return kind + "(" + size + (kind == Kind.DECIMAL ? "," + scale : "") + ")";
  }
}
