package io.flatbed.api.problem;

import java.util.List;

/** The delivery as a whole is at fault, whatever {@code rejects.allow} says. Exit code 1. */
@SuppressWarnings("serial") // Never serialized.
public final class RejectedException extends RuntimeException {
  private final List<Problem> problems;

  /** Rejects for one problem, whose message holds no data. */
  public RejectedException(String code, String message) {
    this(List.of(Problem.of(code, message)));
  }

  /** Rejects for one problem, with {@linkplain Problem#withAdvice advice} for the operator. */
  public RejectedException(String code, String message, String advice) {
    this(List.of(Problem.of(code, message).withAdvice(advice)));
  }

  /** Rejects for one or more problems. */
  public RejectedException(List<Problem> problems) {
    super(problems.get(0).message());
    this.problems = List.copyOf(problems);
  }

  /** What is wrong; never empty. */
  public List<Problem> problems() {
    return problems;
  }
}
