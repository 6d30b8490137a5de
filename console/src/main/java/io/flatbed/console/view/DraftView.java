package io.flatbed.console.view;

import com.google.common.collect.Maps;
import io.flatbed.api.report.Report;
import io.flatbed.console.draft.Draft;
import io.flatbed.console.work.Activity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The page of a file that someone is handing in.
 *
 * @param report what the visitor may see of its latest dry run
 * @param input the one whose bad records are shown
 */
public record DraftView(
    Draft draft,
    Draft.State state,
    String remark,
    Optional<Report> report,
    Optional<Activity.Progress> progress,
    int input,
    Optional<Grid> grid) {
  public String link(String action) {
    return Links.to("/draft/" + action, "id", draft.id(), "revision", state.revision());
  }

  public boolean isBusy() {
    return state.isChecking() || state.stage() == Draft.Stage.SUBMITTED;
  }

  /** The problems that are in no record of the grid. */
  public List<Report.Finding> problemsOfTheWhole() {
    return report.stream()
        .flatMap(found -> found.problems().stream())
        .filter(found -> found.line() == 0 || grid.isEmpty())
        .toList();
  }

  /** The headers that may be given a column: for each, some of its values. */
  public Map<String, List<String>> unmatched() {
    return report
        .filter(
            found ->
                draft.kind() != Draft.Kind.BAD_RECORDS
                    && draft.kind() != Draft.Kind.RETURNED_RECORDS)
        .filter(
            found ->
                !found.drift().missing().isEmpty()
                    || found.problems().stream()
                        .anyMatch(one -> one.problem().code().equals("unknown-column")))
        .flatMap(found -> state.check())
        .map(check -> check.trial().samples())
        .orElse(Map.of());
  }

  /** The name of each input that has bad records, by its place, if there are several inputs. */
  public Map<Integer, String> inputs() {
    List<Report.InputReport> all = report.map(Report::inputs).orElse(List.of());
    return all.size() < 2
        ? Map.of()
        : Maps.toMap(
            state.check().orElseThrow().trial().badRecords().keySet(),
            place -> all.get(place).name());
  }

  public String verdict() {
    Report found = report.orElseThrow();
    String bad = Words.count(found.counts().rejected(), "record");
    return switch (found.outcome()) {
      case LOADED ->
          "Ready to load: " + Words.count(found.counts().loaded(), "record") + ", and none is bad.";
      case PARTIAL ->
          found.counts().read() == found.counts().rejected()
              ? bad + " to mend."
              : Words.count(found.counts().loaded(), "record")
                  + " can load now, and "
                  + bad
                  + " would be left out.";
      case DUPLICATE -> "This has loaded before, so there is nothing to do.";
      case REJECTED ->
          found.counts().rejected() > 0
              ? "It cannot load yet: " + bad + " to mend."
              : "It cannot load as it is.";
      case FAILED, IN_DOUBT -> "It could not be checked, through no fault of the file.";
    };
  }
}
