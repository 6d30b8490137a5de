package io.flatbed.api;

import io.flatbed.api.data.Row;
import io.flatbed.api.problem.Problems;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;

/** A {@link Validator} bound to one pass. */
@FunctionalInterface
public interface Check {
  /** Checks one row. Neither argument may be kept after the call. */
  void check(Row row, Problems problems) throws IOException;

  /** Called once after the last row, to reject what only the whole delivery shows. */
  default void finish(Rejects rejects) throws IOException {}

  /** Whether rows may be checked by several threads at once, in any order. */
  default boolean isConcurrent() {
    return false;
  }

  /** Marks a check as keeping no state between rows, so that it runs on all cores. */
  static Check stateless(Check check) {
    return new Check() {
      @Override
      public void check(Row row, Problems problems) throws IOException {
        check.check(row, problems);
      }

      @Override
      public boolean isConcurrent() {
        return true;
      }
    };
  }
}
