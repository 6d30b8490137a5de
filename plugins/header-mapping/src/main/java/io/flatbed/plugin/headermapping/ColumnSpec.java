package io.flatbed.plugin.headermapping;

import io.flatbed.api.Option;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Notation;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One declared column. */
public record ColumnSpec(
    @Option(value = "The column's type.", byDefault = "text", form = Option.Form.SHORTHAND)
        Type type,
    @Option("Other headers under which it comes.") List<String> aliases,
    @Option("Whether it must be present and never empty.") boolean required,
    @Option(name = "default", value = "The value where it is empty or missing.")
        @Nullable String defaultValue,
    @Option("The only patterns in which its dates or times are written, such as M/d/yyyy.")
        List<DatePattern> format,
    @Option(value = "How many of a number's last digits are decimals.", byDefault = "0")
        int impliedDecimals,
    @Option(
            "Texts that may stand before or after a number, such as $ or \"%\". They are dropped,"
                + " and nothing is scaled.")
        List<String> unit,
    @Option("With overpunch, a number's last digit carries its sign, as in 001234J.")
        @Nullable Sign sign,
    @Option("The only values, each with the spellings in which it comes, in any letter case.")
        Map<String, List<String>> values,
    @Option(value = "What becomes of a value that is not of the type.", byDefault = "reject")
        Conversion.Invalid invalid,
    @Option(value = "What becomes of decimals or characters that do not fit.", byDefault = "reject")
        Conversion.Excess excess) {

  /** Where a number has its sign, if not before or after it. */
  public enum Sign {
    OVERPUNCH
  }

  public ColumnSpec {
    if ((!unit.isEmpty() || sign != null) && !type.kind().isNumeric()) {
      throw new IllegalArgumentException(
          "unit and sign are for numbers, and this column is " + type);
    }
    notation(unit, sign, values);
    if (!format.isEmpty() && !type.kind().isTemporal()) {
      throw new IllegalArgumentException(
          "format is for dates and times, and this column is " + type);
    }
    if (impliedDecimals != 0
        && (type.kind() != Type.Kind.DECIMAL
            || impliedDecimals < 0
            || impliedDecimals > Type.MOST_DIGITS)) {
      throw new IllegalArgumentException(
          "implied-decimals takes a count of digits, and a column of type decimal");
    }
    if (excess == Conversion.Excess.ROUND && !type.kind().isNumeric()) {
      throw new IllegalArgumentException("only numbers can be rounded; use excess: cut");
    }
  }

  Conversion conversion(String name) {
    return new Conversion(
        name,
        type,
        type.toString(),
        format,
        impliedDecimals,
        invalid,
        excess,
        List.of(),
        notation(unit, sign, values));
  }

  private static Notation notation(
      List<String> unit, @Nullable Sign sign, Map<String, List<String>> values) {
    return new Notation(unit, sign == Sign.OVERPUNCH, values);
  }
}
