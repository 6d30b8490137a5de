package io.flatbed.core.convert;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.Problem;
import org.jspecify.annotations.Nullable;

/** Why a value does not convert. The message is a predicate that holds no data. */
@SuppressWarnings("serial") // Never serialized.
final class BadValue extends Exception {
  private final String code;
  private final boolean invalid;

  private final @Nullable String advice;

  private BadValue(String code, String predicate, boolean invalid, @Nullable String advice) {
    super(predicate, null, false, false);
    this.code = code;
    this.invalid = invalid;
    this.advice = advice;
  }

  /** Not a value of the type at all, which {@code invalid: empty} may drop. */
  static BadValue invalid(String code, String predicate) {
    return new BadValue(code, predicate, true, null);
  }

  /** A real value that is ambiguous or does not fit, which is never dropped. */
  static BadValue unfit(String code, String predicate) {
    return new BadValue(code, predicate, false, null);
  }

  /** The same, with what the operator could do. */
  BadValue advising(String words) {
    return new BadValue(code, requireNonNull(getMessage()), invalid, words);
  }

  boolean hasAdvice() {
    return advice != null;
  }

  boolean isInvalid() {
    return invalid;
  }

  Problem about(String column, String value) {
    return Problem.ofValue(column, value, code, requireNonNull(getMessage())).withAdvice(advice);
  }
}
