package io.flatbed.api.problem;

import org.jspecify.annotations.Nullable;

/** The surroundings are at fault: a database, a disk, a plugin. Exit code 3. */
@SuppressWarnings("serial") // Never serialized.
public final class FailedException extends RuntimeException {
  private final String summary;

  /** Gives place, fact and remedy, and no data. */
  public FailedException(String message) {
    super(message);
    summary = message;
  }

  /** Gives place, fact and remedy, and no data. The cause is shown only under {@code --debug}. */
  public FailedException(String message, Throwable cause) {
    super(message, cause);
    summary = message;
  }

  /** Adds a detail that may hold data, such as a database's own words, and so is never mailed. */
  public FailedException(String summary, String detail, @Nullable Throwable cause) {
    super(summary + ": " + detail, cause);
    this.summary = summary;
  }

  /** The message without data. */
  public String summary() {
    return summary;
  }
}
