package io.flatbed.api.option;

import io.flatbed.api.Option;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pipeline's {@code formats}: how its senders write what could be read in two ways. */
public record Formats(
    @Option("Whether 05/06/2021 starts with its day or its month.") @Nullable DateOrder dates,
    @Option("The decimal mark: \".\" or \",\".") @Nullable String decimal,
    @Option("Texts that stand for no value, such as NULL.") List<String> empty,
    @Option("The time zone of a timestamptz that is written without one.") @Nullable ZoneId zone) {

  /** The order of an all-number date that does not start with its year. */
  public enum DateOrder {
    /** 05/06/2021 is the 5th of June. */
    DAY_FIRST,
    /** 05/06/2021 is May the 6th. */
    MONTH_FIRST
  }

  /** Checks the decimal mark. */
  public Formats {
    if (decimal != null && !decimal.equals(".") && !decimal.equals(",")) {
      throw new IllegalArgumentException("decimal must be \".\" or \",\", in quotes");
    }
  }
}
