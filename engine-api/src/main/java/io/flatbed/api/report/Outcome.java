package io.flatbed.api.report;

import java.util.Locale;

/** The one outcome that a delivery has. */
public enum Outcome {
  /** Every record was taken. */
  LOADED(0),
  /** Bad records were within the allowance, and the rest loaded. */
  PARTIAL(0),
  /** These rows were appended before; nothing was written. */
  DUPLICATE(0),
  /** The data is at fault; no sink changed. */
  REJECTED(1),
  /** The surroundings are at fault; no sink changed. */
  FAILED(3),
  /** The database went away during the commit; the next run settles it. */
  IN_DOUBT(3);

  private final int exitCode;

  Outcome(int exitCode) {
    this.exitCode = exitCode;
  }

  /** The process's exit code for this outcome. */
  public int exitCode() {
    return exitCode;
  }

  /** Whether the sinks were changed. */
  public boolean isCommitted() {
    return this == LOADED || this == PARTIAL;
  }

  /** Whether the surroundings were at fault, so that another try may end otherwise. */
  public boolean isFailure() {
    return this == FAILED || this == IN_DOUBT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
