package io.flatbed.core.commit;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.util.List;

/** A delivery's report, and what is still to be done for it by a later run. */
public record Result(Report report, List<String> pending) {
  public int exitCode() {
    return pending.isEmpty() ? report.outcome().exitCode() : Outcome.FAILED.exitCode();
  }
}
