package io.flatbed.plugin.headerdetail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.DatePattern;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field of a line: text, or text with a fixed width. */
public record Field(
    @Option(value = "The text, with placeholders.", form = Option.Form.SHORTHAND)
        @Nullable Template value,
    @Option("In place of value: the column to add up, as ${sum:COLUMN} does.") @Nullable String sum,
    @Option("For a count or sum: a condition that its rows must meet.") @Nullable String when,
    @Option("How many last digits of a total or a sequence number to write.")
        @Nullable Integer digits,
    @Option("For a count of blocks: the records in each. A last block need not be full.")
        @Nullable Integer per,
    @Option("How to write a date or time, such as MMddyy.") @Nullable DatePattern format,
    @Option("Writes a number with no point, and so many of its last digits for decimals.")
        @Nullable Integer impliedDecimals,
    @Option(
            value =
                "What becomes of text beyond the width, and of decimals beyond the implied ones.",
            byDefault = "reject")
        Conversion.Excess excess,
    @Option("Its width in characters. A wider value is a bad row.") @Nullable Integer width,
    @Option(value = "The side at which the value stands.", byDefault = "left") Align align,
    @Option("The character that fills the rest; by default a space.") @Nullable String pad) {

  private static final int WIDEST = 100_000;

  /** The side of a field at which its value stands. */
  public enum Align {
    LEFT,
    RIGHT
  }

  public Field {
    if ((value == null) == (sum == null)) {
      throw new IllegalArgumentException("a field needs either value or sum");
    }
    value =
        sum == null
            ? value
            : new Template(List.of(new Template.Placeholder(HeaderDetail.SUM + sum)));
    sum = null;
    if (Stream.of(when, digits, per, format, impliedDecimals).anyMatch(Objects::nonNull)
        && (requireNonNull(value).parts().size() != 1 || value.placeholders().isEmpty())) {
      throw new IllegalArgumentException(
          "when, digits, per, format and implied-decimals need a value that is one placeholder");
    }
    if (when != null
        && requireNonNull(value).placeholders().stream().noneMatch(HeaderDetail::isOfRows)) {
      throw new IllegalArgumentException("when goes with ${count} or a sum");
    }
    if (format != null && Stream.of(digits, per, impliedDecimals).anyMatch(Objects::nonNull)) {
      throw new IllegalArgumentException(
          "format is for a date, and digits, per and implied-decimals are for a number");
    }
    if ((digits != null && (digits < 1 || digits > Type.MOST_DIGITS))
        || (per != null && per < 1)
        || (impliedDecimals != null
            && (impliedDecimals < 0 || impliedDecimals > Type.MOST_DIGITS))) {
      throw new IllegalArgumentException(
          "digits and implied-decimals go up to " + Type.MOST_DIGITS + ", and per is at least 1");
    }
    if (width != null && (width < 1 || width > WIDEST)) {
      throw new IllegalArgumentException("width must be from 1 to " + WIDEST);
    }
    if (pad != null && (width == null || pad.length() != 1)) {
      throw new IllegalArgumentException("pad is one character, and goes with width");
    }
    if ("0".equals(pad) && align == Align.LEFT) {
      throw new IllegalArgumentException("zeros after a number would change it; add align: right");
    }
  }

  /** How messages call the field: by its column, if it has one. */
  String name() {
    return template().placeholders().stream()
        .map(name -> name.replaceFirst("^row\\.", ""))
        .findFirst()
        .orElse(template().toString());
  }

  Template template() {
    return requireNonNull(value);
  }

  boolean isNumber() {
    return digits != null || per != null || impliedDecimals != null;
  }

  /** Pads values to the width, and rejects those that are wider. */
  Cells fit(Cells values, Batch batch, Rejects rejects) {
    if (width == null) {
      return values;
    }
    byte[] filler = requireNonNullElse(pad, " ").getBytes(UTF_8);
    CellsBuilder fitted = new CellsBuilder(values.size(), width * values.size());
    for (int row = 0; row < values.size(); row++) {
      int length = characters(values, row);
      if (length > width) {
        rejects.reject(
            batch.origin(row),
            Problem.ofValue(
                    name(),
                    values.text(row),
                    "too-long",
                    "has %d characters, but its field is %d wide; shorten it"
                        .formatted(length, width))
                .withAdvice("or widen the field"));
      }
      // Zeros go after a minus sign, and would make a number of a value that is not there.
      int before =
          align == Align.LEFT
              ? values.length(row)
              : "0".equals(pad) && length > 0 && values.bytes()[values.start(row)] == '-' ? 1 : 0;
      fitted.append(values.bytes(), values.start(row), values.start(row) + before);
      for (int filled = length; filled < width; filled++) {
        fitted.append(length == 0 && "0".equals(pad) ? new byte[] {' '} : filler);
      }
      fitted.append(values.bytes(), values.start(row) + before, values.end(row)).end();
    }
    return fitted.build();
  }

  private static int characters(Cells values, int row) {
    int count = 0;
    for (int at = values.start(row); at < values.end(row); at++) {
      count += (values.bytes()[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }
}
