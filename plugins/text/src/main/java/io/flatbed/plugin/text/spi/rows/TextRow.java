package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as strings.
 *
 * @param problem what keeps it from being read, if anything
 * @param sums whether it is known to add up other rows, as by a formula
 */
public record TextRow(long line, List<String> fields, @Nullable Problem problem, boolean sums) {
  /** A record that is not known to add up others. */
  public TextRow(long line, List<String> fields, @Nullable Problem problem) {
    this(line, fields, problem, false);
  }

  /** The same record, unreadable for this reason. */
  public TextRow with(Problem fault) {
    return new TextRow(line, fields, fault);
  }
}
