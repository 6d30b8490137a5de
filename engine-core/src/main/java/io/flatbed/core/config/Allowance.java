package io.flatbed.core.config;

import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;

/** How many records of a delivery may be bad. */
public record Allowance(BigDecimal most, boolean isPercentage) {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  public static Allowance parse(String text) {
    if (text.equalsIgnoreCase("all")) {
      return new Allowance(HUNDRED, true);
    } else if (text.matches("\\d{1,18}")) {
      return new Allowance(new BigDecimal(text), false);
    } else if (text.matches("(100|\\d{1,2}(\\.\\d+)?) ?%")) {
      return new Allowance(new BigDecimal(text.replace("%", "").strip()), true);
    }
    throw new IllegalArgumentException(
        Problem.quote(text) + " is not a count, a percentage such as 2%, or all");
  }

  /** Whether no record may be bad. */
  public boolean isNone() {
    return most.signum() == 0;
  }

  /** Whether so many bad records are too many for a delivery of so many. */
  public boolean isExceeded(long bad, long records) {
    BigDecimal count = BigDecimal.valueOf(bad);
    return isPercentage
        ? count.multiply(HUNDRED).compareTo(most.multiply(BigDecimal.valueOf(records))) > 0
        : count.compareTo(most) > 0;
  }
}
