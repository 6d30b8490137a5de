package io.flatbed.plugin.rules.spi;

import io.flatbed.api.problem.Problem;

/** An expression has no value for this row, as in a division by zero. */
@SuppressWarnings("serial") // Never serialized.
final class EvaluationException extends RuntimeException {
  private final Problem problem;

  EvaluationException(Problem problem) {
    super(problem.summary(), null, false, false);
    this.problem = problem;
  }

  Problem problem() {
    return problem;
  }
}
