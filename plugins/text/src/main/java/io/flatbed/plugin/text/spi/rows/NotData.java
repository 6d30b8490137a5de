package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.Option;
import org.jspecify.annotations.Nullable;

/**
 * The options that say what becomes of rows that are not data, alike for every source of tables.
 */
public record NotData(
    @Option("A pattern for the text of last rows, which are left out however many there are.")
        @Nullable RowPattern footer,
    @Option(
            "How many rows to leave out at the end, whatever they hold. With 0, a last row named"
                + " Total is data.")
        @Nullable Integer skipFooter,
    @Option(value = "What becomes of total and subtotal rows.", byDefault = "reject")
        Treatment totals,
    @Option(
            value =
                "What becomes of rows of labels below the header: units, a second header, or the"
                    + " header again.",
            byDefault = "reject")
        Treatment labelRows) {
  /** Whether such a row is bad, left out, or data after all. */
  public enum Treatment {
    REJECT,
    SKIP,
    KEEP
  }

  /** Checks the count. */
  public NotData {
    if (skipFooter != null && skipFooter < 0) {
      throw new IllegalArgumentException("skip-footer cannot be negative");
    }
  }
}
