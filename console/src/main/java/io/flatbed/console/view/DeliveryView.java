package io.flatbed.console.view;

import io.flatbed.api.option.ByteSize;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.engine.ProjectHistory;
import java.util.List;

/**
 * One delivery's page.
 *
 * @param report only what the visitor may see of it
 * @param followers the deliveries that correct or mend it
 * @param replays whether its feed keeps deliveries to replay
 */
public record DeliveryView(
    ProjectHistory.Details details,
    Report report,
    Sight sight,
    List<ProjectHistory.Summary> followers,
    boolean maySend,
    boolean mayOperate,
    boolean takesFiles,
    boolean replays,
    ByteSize uploadLimit) {
  public ProjectHistory.Summary summary() {
    return details.summary();
  }

  public String title() {
    return summary().file().isEmpty() ? summary().pipeline() : summary().file();
  }

  public String link(String action) {
    return Links.to(
        "/delivery/" + action, "feed", summary().pipeline(), "id", summary().delivery());
  }

  /**
   * The name of each input that has a reject file, in the order of those; an empty one if it had
   * just one input.
   */
  public List<String> inputsWithRejects() {
    Report whole = details.report();
    return whole.rejectFiles().stream()
        .map(
            file ->
                whole.inputs().stream()
                    .filter(input -> file.equals(input.rejectFile()))
                    .map(Report.InputReport::name)
                    .findFirst()
                    .orElse(""))
        .toList();
  }

  public boolean mayMendWhole() {
    return maySend
        && sight.hasValues()
        && details.canBeMended()
        && followers.stream().noneMatch(later -> later.outcome().isCommitted());
  }

  public boolean mayMendRecords() {
    return maySend && sight.hasValues() && takesFiles && report.outcome() == Outcome.PARTIAL;
  }

  public boolean mayRetry() {
    return mayOperate
        && (report.outcome() == Outcome.REJECTED
            ? details.canBeMended()
                && followers.stream().noneMatch(later -> later.outcome().isCommitted())
            : report.outcome().exitCode() > 0);
  }
}
