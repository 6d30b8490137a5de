package io.flatbed.api.convert;

import io.flatbed.api.data.Cells;
import org.jspecify.annotations.Nullable;

/**
 * A demand on values beyond their type, such as the range of a {@code smallint}.
 *
 * @param code the problem's code
 * @param objection what is said of a value that fails, such as "is past 32767"
 * @param advice what the operator could do about it, such as "or widen the column"
 */
public record Restriction(String code, String objection, @Nullable String advice, Test test) {
  /** A demand that only the sender can meet. */
  public Restriction(String code, String objection, Test test) {
    this(code, objection, null, test);
  }

  /** Tests converted values. It must be safe for any thread. */
  @FunctionalInterface
  public interface Test {
    /** Whether the value in this row, which is not null, is fit. */
    boolean allows(Cells cells, int row);
  }
}
