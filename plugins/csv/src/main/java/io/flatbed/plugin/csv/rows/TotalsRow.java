package io.flatbed.plugin.csv.rows;

import io.flatbed.api.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognizes the row of totals with which spreadsheets end, and which would load as data. */
public final class TotalsRow {
  private static final Pattern LABEL =
      Pattern.compile("(?i)((grand|sub) ?)?totals?( \\(.*\\))? ?:?");

  private TotalsRow() {}

  /** The problem with a file's last row, if its first value labels it as totals. */
  public static Optional<Problem> problem(List<String> fields) {
    return fields.stream()
        .map(String::strip)
        .filter(field -> !field.isEmpty())
        .findFirst()
        .filter(label -> fields.size() > 1 && LABEL.matcher(label).matches())
        .map(
            label ->
                Problem.of(
                    "totals-row",
                    "looks like a row of totals; leave it out with skip-footer: 1, or keep it with"
                        + " skip-footer: 0"));
  }
}
