package io.flatbed.plugin.database.table;

import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;

/** The option {@code at-most}: a number of rows, or a percentage of them. */
public record Share(BigDecimal amount, boolean percent) {
  private static final BigDecimal ALL = BigDecimal.valueOf(100);

  public static Share parse(String text) {
    if (!text.matches("\\d{1,18}|\\d{1,3}(\\.\\d{1,9})? ?%")) {
      throw new IllegalArgumentException(
          Problem.quote(text) + " is neither a number of rows nor a share such as 10%");
    }
    return new Share(new BigDecimal(text.replace("%", "").strip()), text.endsWith("%"));
  }

  boolean isExceeded(long some, long all) {
    return percent
        ? BigDecimal.valueOf(some).multiply(ALL).compareTo(amount.multiply(BigDecimal.valueOf(all)))
            > 0
        : BigDecimal.valueOf(some).compareTo(amount) > 0;
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (percent ? "%" : "");
  }
}
