package io.flatbed.engine;

import io.flatbed.api.report.Report;
import java.util.Optional;

/**
 * A delivery in the history, and how its columns differ from those of the last one before it that
 * had any and was not rejected.
 */
public record PastDelivery(Report report, ColumnChange change, Optional<Submitted> submitted) {
  /** The delivery as one line, as {@code flatbed history --json} prints it. */
  public String toJson() {
    return ResultJson.line(this);
  }
}
