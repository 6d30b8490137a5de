package io.flatbed.plugin.headermapping;

import io.flatbed.api.Option;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import java.util.List;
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
    @Option(value = "What becomes of a value that is not of the type.", byDefault = "reject")
        Conversion.Invalid invalid,
    @Option(value = "What becomes of decimals or characters that do not fit.", byDefault = "reject")
        Conversion.Excess excess) {

  public ColumnSpec {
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
        name, type, type.toString(), format, impliedDecimals, invalid, excess, List.of());
  }
}
