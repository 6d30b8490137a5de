package io.flatbed.api;

import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Rejects;
import org.pf4j.ExtensionPoint;

/** The language of conditions, for a step that has an option such as {@code when}. */
public interface Conditions extends ExtensionPoint {
  /** The name of the built-in language, for {@link Environment#extension}. */
  String STANDARD = "expression";

  /**
   * Resolves an expression's columns and functions.
   *
   * @throws PipelineException if it is not a valid condition
   */
  Condition bind(String expression, Schema input, Context context);

  /** A bound condition. It is safe for any thread. */
  @FunctionalInterface
  interface Condition {
    /** Whether it is true of the row. A row for which it cannot be worked out is rejected. */
    boolean holds(Row row, Rejects rejects);
  }

  /** Whether a condition is as {@link Transform#isIndependent} asks. */
  default boolean isIndependent(String condition) {
    return false;
  }
}
