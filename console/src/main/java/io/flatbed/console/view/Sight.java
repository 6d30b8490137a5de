package io.flatbed.console.view;

import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of a delivery someone may see. */
public enum Sight {
  /** What a mail would say. */
  WITHOUT_VALUES,
  /** What its reject file says. */
  AS_SENDER,
  /** Advice on the pipeline too. */
  ALL;

  public boolean hasValues() {
    return this != WITHOUT_VALUES;
  }

  /** A failure is the operator's business, and may name servers and tables. */
  private String words(Problem problem, Outcome outcome) {
    boolean isOfData = !outcome.isFailure();
    return this == ALL
        ? problem.message()
        : this == AS_SENDER && isOfData && !problem.code().equals("possible-rename")
            ? problem.forSender()
            : problem.summary();
  }

  /**
   * The same report with only what may be seen. In a file that lacks its header, the columns are
   * someone's values.
   */
  public Report of(Report report) {
    return new Report(
        report.delivery(),
        report.pipeline(),
        report.time(),
        pathOf(report.file()),
        report.outcome(),
        report.counts(),
        hasValues() ? report.columns() : List.of(),
        hasValues()
            ? report.drift()
            : new Report.Drift(
                report.drift().missing(),
                Collections.nCopies(report.drift().unknown().size(), "\u2026")),
        report.problems().stream()
            .map(
                found ->
                    new Report.Finding(
                        found.line(),
                        new Problem(
                            found.problem().column(),
                            found.problem().code(),
                            words(found.problem(), report.outcome()),
                            found.problem().summary()),
                        found.input()))
            .toList(),
        hasValues() ? report.notes() : List.of(),
        report.tables(),
        hasValues()
            ? report.outputs().stream().map(this::path).toList()
            : Collections.nCopies(report.outputs().size(), "\u2026"),
        pathOf(report.rejectFile()),
        this == ALL ? report.database() : null,
        report.inputs().stream()
            .map(input -> new Report.InputReport(input.name(), pathOf(input.rejectFile())))
            .toList(),
        hasValues() ? report.mark() : null,
        report.kind());
  }

  private @Nullable String pathOf(@Nullable String file) {
    return file == null ? null : path(file);
  }

  /** The server's folders are the operator's business. */
  private String path(String file) {
    return this == ALL ? file : file.replaceFirst("(?s).*[/\\\\]", "");
  }
}
