package io.flatbed.api.convert;

import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import java.util.List;

/**
 * What to convert a column to.
 *
 * @param name the column that problems are reported in
 * @param holder what holds the value, for messages: a type or a table's column
 * @param patterns if not empty, the only spellings of a date or time to accept
 * @param impliedDecimals how many of a number's last digits are decimals
 * @param restrictions what the holder demands beyond its type
 */
public record Conversion(
    String name,
    Type type,
    String holder,
    List<DatePattern> patterns,
    int impliedDecimals,
    Invalid invalid,
    Excess excess,
    List<Restriction> restrictions,
    Notation notation) {
  /** A conversion of values in the plain notation. */
  public Conversion(
      String name,
      Type type,
      String holder,
      List<DatePattern> patterns,
      int impliedDecimals,
      Invalid invalid,
      Excess excess,
      List<Restriction> restrictions) {
    this(
        name,
        type,
        holder,
        patterns,
        impliedDecimals,
        invalid,
        excess,
        restrictions,
        Notation.PLAIN);
  }

  /** The same conversion of values in another notation. */
  public Conversion in(Notation other) {
    return new Conversion(
        name, type, holder, patterns, impliedDecimals, invalid, excess, restrictions, other);
  }

  /** What becomes of a value that is not of the type at all. */
  public enum Invalid {
    /** It is a bad row. */
    REJECT,
    /** It becomes null, and is counted. */
    EMPTY
  }

  /** What becomes of decimals or characters that the type has no room for. */
  public enum Excess {
    /** The value is a bad row. */
    REJECT,
    /** A number is rounded half up, and counted. */
    ROUND,
    /** They are dropped, and the value is counted. */
    CUT
  }

  /** The conversion that changes no value. */
  public static Conversion strict(
      String name, Type type, String holder, List<Restriction> restrictions) {
    return new Conversion(
        name, type, holder, List.of(), 0, Invalid.REJECT, Excess.REJECT, restrictions);
  }
}
