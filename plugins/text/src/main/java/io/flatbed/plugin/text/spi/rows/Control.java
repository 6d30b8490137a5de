package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.Option;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The total that a field of a header or trailer must equal. */
public record Control(
    @Option(
            value = "A number, or one of ${count}, ${records} and ${sum:COLUMN}.",
            form = Option.Form.SHORTHAND)
        @Nullable Template total,
    @Option("The field of the details to add up.") @Nullable String sum,
    @Option("The types of record to count.") List<String> count,
    @Option("A condition; only details that meet it are added up or counted.")
        @Nullable String when,
    @Option("How many last digits of the total are stated.") @Nullable Integer digits,
    @Option("For a count of blocks: the records in each. A last block need not be full.")
        @Nullable Integer per) {
  /** Checks that it says one thing. */
  public Control {
    if (Stream.of(total != null, sum != null, !count.isEmpty()).filter(given -> given).count() != 1
        || (when != null && total != null)) {
      throw new IllegalArgumentException(
          "takes a total such as \"${count}\", or else sum or count, which may have a when");
    }
    if ((digits != null && (digits < 1 || digits > Type.MOST_DIGITS)) || (per != null && per < 1)) {
      throw new IllegalArgumentException(
          "digits is from 1 to " + Type.MOST_DIGITS + ", and per at least 1");
    }
  }

  /** The fields of the details that it adds up. */
  Stream<String> summed() {
    return total == null
        ? Stream.ofNullable(sum)
        : total.placeholders().stream()
            .filter(name -> name.startsWith(RecordTypes.SUM))
            .map(name -> name.substring(RecordTypes.SUM.length()));
  }

  /** A total as a file is to state it. */
  BigDecimal asStated(BigDecimal found) {
    BigDecimal blocks =
        per == null ? found : found.divide(BigDecimal.valueOf(per), 0, RoundingMode.CEILING);
    return digits == null ? blocks : blocks.remainder(BigDecimal.TEN.pow(digits));
  }

  @Override
  public String toString() {
    return total != null
        ? total.toString()
        : (sum != null ? "the sum of " + sum : "the count of " + String.join(", ", count))
            + (when == null ? "" : " where " + when);
  }
}
