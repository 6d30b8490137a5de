package io.flatbed.plugin.csv.rows;

import io.flatbed.api.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as strings.
 *
 * @param problem what keeps it from being read, if anything
 */
public record TextRow(long line, List<String> fields, @Nullable Problem problem) {
  /** The same record, unreadable for this reason. */
  public TextRow with(Problem fault) {
    return new TextRow(line, fields, fault);
  }
}
