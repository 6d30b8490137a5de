package io.flatbed.core.history;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.content.Fingerprint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a delivery.
 *
 * @param values the placeholders that came from the delivery itself
 * @param content its fingerprint, if the pipeline writes a table
 * @param delimiter its delimiter, if it had one
 * @param archive where its file was to go
 */
public record HistoryEntry(
    Report report,
    Map<String, String> values,
    @Nullable Fingerprint content,
    @Nullable String delimiter,
    @Nullable String archive) {
  public HistoryEntry {
    // Read from a damaged line, an entry may lack its parts.
    requireNonNull(report.delivery());
    requireNonNull(report.outcome());
  }

  /** The same delivery, ended by a fault of the surroundings before it changed anything. */
  public HistoryEntry undone(Outcome outcome, Problem problem) {
    Report.Counts counts = new Report.Counts(report.counts().read(), 0, 0, 0);
    return new HistoryEntry(
        new Report(
            report.delivery(),
            report.pipeline(),
            report.time(),
            report.file(),
            outcome,
            counts,
            report.columns(),
            report.drift(),
            List.of(new Report.Finding(0, problem)),
            List.of(),
            List.of(),
            List.of(),
            null,
            report.database()),
        values,
        content,
        delimiter,
        null);
  }

  public HistoryEntry archivedAt(Path target) {
    return new HistoryEntry(report, values, content, delimiter, target.toString());
  }
}
