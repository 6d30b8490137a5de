package io.flatbed.core.convert;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.Problem;

/** Why a value does not convert. The message is a predicate that holds no data. */
@SuppressWarnings("serial") // Never serialized.
final class BadValue extends Exception {
  private final String code;
  private final boolean invalid;

  private BadValue(String code, String predicate, boolean invalid) {
    super(predicate, null, false, false);
    this.code = code;
    this.invalid = invalid;
  }

  /** Not a value of the type at all, which {@code invalid: empty} may drop. */
  static BadValue invalid(String code, String predicate) {
    return new BadValue(code, predicate, true);
  }

  /** A real value that is ambiguous or does not fit, which is never dropped. */
  static BadValue unfit(String code, String predicate) {
    return new BadValue(code, predicate, false);
  }

  boolean isInvalid() {
    return invalid;
  }

  Problem about(String column, String value) {
    return Problem.ofValue(column, value, code, requireNonNull(getMessage()));
  }
}
