package io.flatbed.engine;

import io.flatbed.api.report.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Asks for a page of past deliveries.
 *
 * @param size the most deliveries on the page
 * @param before if present, only deliveries whose ids sort before this, and so began earlier
 * @param outcomes only deliveries with one of these
 * @param text only deliveries with this in their id, their file's path or a problem, in any letter
 *     case
 */
public record HistoryQuery(int size, Optional<String> before, Set<Outcome> outcomes, String text) {
  /** Checks the size. */
  public HistoryQuery {
    if (size < 0) {
      throw new IllegalArgumentException("a page cannot have " + size + " deliveries");
    }
    outcomes = Set.copyOf(outcomes);
  }

  /** The latest deliveries, whatever became of them. */
  public static HistoryQuery latest(int size) {
    return new HistoryQuery(size, Optional.empty(), Set.of(Outcome.values()), "");
  }

  /** The same, with other outcomes. */
  public HistoryQuery withOutcomes(Outcome... wanted) {
    return new HistoryQuery(size, before, Set.copyOf(List.of(wanted)), text);
  }

  /** The same, with another text. */
  public HistoryQuery withText(String wanted) {
    return new HistoryQuery(size, before, outcomes, wanted);
  }
}
