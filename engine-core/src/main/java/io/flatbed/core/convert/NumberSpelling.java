package io.flatbed.core.convert;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.convert.Notation;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number as people write it, and refuses one that could be read in two ways. */
final class NumberSpelling {
  /** What is known of the decimal mark. */
  enum Mark {
    POINT,
    COMMA,
    /** Undeclared: a point is taken as decimal. */
    UNKNOWN,
    /** Undeclared, in a semicolon file, where a point may group thousands. */
    PROBABLY_COMMA
  }

  private static final int LONGEST = 400;
  private static final int MOST_DIGITS_EXCEL_SHOWS = 11;
  private static final Pattern WITH_POINT = spelling("\\.", ",");
  private static final Pattern WITH_COMMA = spelling(",", "\\.");
  private static final Pattern ONE_GROUP = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WITH_UNIT =
      Pattern.compile(
          "[-+(]?([A-Z]{0,2}\\p{Sc}|[A-Z]{3}\\h)[-(\\h]*\\d[-)\\d.,'\\h]*|[-+(]?\\d[-\\d.,'\\h]*([\\p{Sc}%]|\\h[A-Z]{3})[-)]?");

  private static final Pattern OVERPUNCHED = Pattern.compile("\\d*[{}]|0\\d+[A-R]");

  private final Mark mark;
  private final NumberAffixes dress;

  NumberSpelling(Mark mark, Notation notation) {
    this.mark = mark;
    dress = new NumberAffixes(notation);
  }

  private static Pattern spelling(String decimal, String group) {
    String separator = "[" + group + " '\u2019\u00a0\u202f]";
    String grouped = "[1-9]\\d{0,2}(?<separator>" + separator + ")\\d{3}(?:\\k<separator>\\d{3})*";
    String indian = "[1-9]\\d?(?:" + group + "\\d{2})+" + group + "\\d{3}";
    return Pattern.compile(
        "(?="
            + decimal
            + "?\\d)(?<whole>\\d*|"
            + grouped
            + "|"
            + indian
            + ")(?:"
            + decimal
            + "(?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d{1,3})?");
  }

  /** The byte that the usual spellings have before their decimals. */
  byte point() {
    return (byte) (mark == Mark.COMMA ? ',' : '.');
  }

  /** Whether a number with so many digits after {@link #point} may need a second look. */
  boolean isDoubtful(int decimals) {
    return mark == Mark.PROBABLY_COMMA && decimals == 3;
  }

  /** Reads a number that must be exact, which one that Excel has shortened is not. */
  BigDecimal readExact(String text) throws BadValue {
    BigDecimal number = read(text);
    if (number.scale() < 0
        && number.signum() != 0
        && number.precision() - number.scale() > MOST_DIGITS_EXCEL_SHOWS) {
      throw BadValue.unfit(
          "digits-lost",
          "has lost its last digits, as long numbers do in Excel; export the column again as text");
    }
    return number;
  }

  BigDecimal read(String text) throws BadValue {
    if (text.length() > LONGEST) {
      throw BadValue.invalid("not-a-number", "is too long to be a number");
    }
    String signed = dress.strip(text).replace('\u2212', '-');
    boolean bracketed = signed.startsWith("(") && signed.endsWith(")");
    boolean leading = signed.startsWith("-") || signed.startsWith("+");
    boolean trailing = !leading && (signed.endsWith("-") || signed.endsWith("+"));
    String digits =
        signed.substring(
            bracketed || leading ? 1 : 0, signed.length() - (bracketed || trailing ? 1 : 0));
    Matcher number = (mark == Mark.COMMA ? WITH_COMMA : WITH_POINT).matcher(digits);
    if (!number.matches()) {
      throw objection(text, digits);
    }
    boolean undeclared =
        mark == Mark.PROBABLY_COMMA || (mark == Mark.UNKNOWN && digits.contains(","));
    if (undeclared && ONE_GROUP.matcher(digits).matches()) {
      throw BadValue.unfit(
              "ambiguous-number",
              "could be thousands or a fraction; write it without a separator of thousands, or with"
                  + " another number of decimals")
          .advising(
              "if every file of the feed has the one decimal mark, set formats: {decimal: \".\"} or"
                  + " {decimal: \",\"}");
    }
    BigDecimal value =
        new BigDecimal(
            "0"
                + number.group("whole").replaceAll("\\D", "")
                + "."
                + requireNonNullElse(number.group("fraction"), "")
                + requireNonNullElse(number.group("exponent"), ""));
    return bracketed || signed.startsWith("-") || signed.endsWith("-") ? value.negate() : value;
  }

  private BadValue objection(String text, String digits) {
    if ((mark == Mark.COMMA ? WITH_POINT : WITH_COMMA).matcher(digits).matches()) {
      return mark == Mark.COMMA
          ? BadValue.unfit(
                  "ambiguous-number", "seems to have a decimal point; write a decimal comma")
              .advising("formats.decimal is \",\"")
          : BadValue.unfit(
                  "ambiguous-number", "seems to have a decimal comma; write a decimal point")
              .advising(
                  "if every file of the feed has decimal commas, set formats: {decimal: \",\"}");
    } else if (WITH_UNIT.matcher(text).matches()) {
      return BadValue.unfit("not-a-number", "has a currency or percent sign; send the bare number")
          .advising(
              "if the column always has that one unit, list it under unit, which drops it and"
                  + " scales nothing");
    }
    if (OVERPUNCHED.matcher(text).matches()) {
      return BadValue.unfit("not-a-number", "ends in a letter or brace; send the bare number")
          .advising("if that is a mainframe's signed digit, set sign: overpunch");
    }
    return ExcelDamage.notA("number", text, "correct it, or leave it empty")
        .advising("if it means no value in every column, list it under formats.empty");
  }
}
