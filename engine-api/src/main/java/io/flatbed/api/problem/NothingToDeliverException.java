package io.flatbed.api.problem;

/**
 * Thrown by a source that reads no files, to say that there is no delivery this time. Nothing is
 * written, recorded or told.
 */
@SuppressWarnings("serial") // Never serialized.
public final class NothingToDeliverException extends RuntimeException {
  /** Has no stack trace, since nothing is wrong. */
  public NothingToDeliverException() {
    super("there is nothing to deliver", null, false, false);
  }
}
