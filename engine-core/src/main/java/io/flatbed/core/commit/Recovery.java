package io.flatbed.core.commit;

import io.flatbed.api.report.Report;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Result;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finishes what earlier processes left in the journal. The caller holds the pipeline's lock. */
public final class Recovery {

  private final Journal journal;
  private final Committer committer;
  private final Warnings warnings;

  @Inject
  Recovery(Journal journal, Committer committer, Warnings warnings) {

    this.journal = journal;
    this.committer = committer;
    this.warnings = warnings;
  }

  /** The deliveries that are left to finish. */
  public List<String> left() throws IOException {
    return journal.ids();
  }

  /**
   * Finishes all that can be finished.
   *
   * @param results is given each delivery that is still unfinished, or has not been reported before
   * @return whether new deliveries may run
   */
  public boolean recover(Consumer<Result> results) throws IOException {
    for (String id : journal.ids()) {
      JournalEntry entry = journal.read(id);
      Optional<Plan> plan = entry.plan();
      if (plan.isEmpty()) {
        committer.forget(entry);
        continue;
      }
      boolean reported = entry.isDone(plan.get().tasks().indexOf(new Task.RecordHistory()));
      Result result = committer.conclude(entry, false);
      Report report = result.report();
      if (!result.pending().isEmpty()
          || entry.isInDoubt()
          || (!reported && report.outcome().isCommitted())) {
        results.accept(result);
      } else {
        warnings.warn(
            "finished what was left of delivery "
                + report.delivery()
                + " ("
                + report.event()
                + ")");
      }
      if (committer.blocks(entry)) {
        return false;
      }
    }
    return true;
  }
}
