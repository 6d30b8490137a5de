package io.flatbed.api.problem;

/** The surroundings are at fault: a database, a disk, a plugin. Exit code 3. */
@SuppressWarnings("serial") // Never serialized.
public final class FailedException extends RuntimeException {
  /** Gives place, fact and remedy. */
  public FailedException(String message) {
    super(message);
  }

  /** Gives place, fact and remedy; the cause is shown only under {@code --debug}. */
  public FailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
