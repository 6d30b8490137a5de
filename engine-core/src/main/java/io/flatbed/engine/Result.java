package io.flatbed.engine;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.util.List;

/**
 * How a delivery ended.
 *
 * @param pending what is still to be done for it, such as a mail, which a later run tries again
 */
public record Result(Report report, List<String> pending) {
  /** The result as one line, as {@code flatbed run --json} prints it. */
  public String toJson() {
    return ResultJson.line(this);
  }

  /**
   * The exit code of {@code flatbed run} for this result alone. What is still pending counts as a
   * failure.
   */
  public int exitCode() {
    return (pending.isEmpty() ? report.outcome() : Outcome.FAILED).exitCode();
  }
}
