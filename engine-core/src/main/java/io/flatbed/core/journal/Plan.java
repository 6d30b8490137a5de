package io.flatbed.core.journal;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.core.history.HistoryEntry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A delivery's outcome and all that follows from it.
 *
 * @param ledger if not null, the plan holds only if this ledger has the delivery
 */
public record Plan(HistoryEntry entry, @Nullable LedgerAddress ledger, List<Task> tasks) {
  /**
   * The same plan with one more task, next after the first, which gives the outputs their names.
   */
  public Plan afterPublishing(Task task) {
    List<Task> all = new ArrayList<>(tasks);
    all.add(1, task);
    return new Plan(entry, ledger, all);
  }
}
