package io.flatbed.core.delivery;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.SharedScope;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One delivery under way: what it is, and what its passes share.
 *
 * @param pipeline as it is for its sender
 * @param time when it began
 * @param scope holds all that must be closed when it ends
 */
record Delivery(
    Pipeline pipeline,
    String id,
    OffsetDateTime time,
    Job job,
    RunOptions options,
    DeliveryValues values,
    Inputs inputs,
    BadRecords bad,
    JournalEntry journal,
    CommitPermit permit,
    Scratch scratch,
    SharedScope scope)
    implements AutoCloseable {
  private static final Duration PATIENCE_WITH_THE_HUNG = Duration.ofSeconds(5);

  /** Begins deliveries. */
  static final class Factory {
    private final Pipeline pipeline;
    private final Journal journal;
    private final SortBudget sortBudget;
    private final Clock clock;
    private final Secrets secrets;

    @Inject
    Factory(
        Pipeline pipeline, Journal journal, SortBudget sortBudget, Clock clock, Secrets secrets) {
      this.secrets = secrets;
      this.pipeline = pipeline;

      this.journal = journal;
      this.sortBudget = sortBudget;
      this.clock = clock;
    }

    Delivery begin(Job job, RunOptions options, Cancellation cancellation) {
      OffsetDateTime time =
          OffsetDateTime.ofInstant(
              clock.instant().truncatedTo(ChronoUnit.MILLIS), pipeline.timing().zone(clock));
      Map<String, String> values = new HashMap<>(job.values());
      pipeline
          .senders()
          .map(senders -> senders.rows().get(senders.keyIn(job.values())))
          .ifPresent(sender -> values.putAll(sender.cells()));
      String id = DeliveryIds.next(time.toInstant());
      SharedScope scope = new SharedScope();
      Scratch scratch = new Scratch(pipeline.workspace().state(), id, scope);
      return new Delivery(
          pipeline.forSenderOf(values),
          id,
          time,
          job,
          options,
          new DeliveryValues(pipeline.workspace(), id, time, values),
          new Inputs(),
          new BadRecords(
              job.corrections().isPresent() ? Allowance.parse("all") : pipeline.rejects().allow(),
              () -> scope.own(new ExternalSorter(sortBudget, scratch::file)),
              secrets),
          journal.entry(id),
          new CommitPermit(cancellation),
          scratch,
          scope);
    }
  }

  /** The first problems of its bad records. */
  List<Report.Finding> firstProblems() {
    return bad.firstProblems(inputs::nameOf);
  }

  @Override
  public void close() {

    if (!permit.isAbandoned()) {
      scope.close();
      return;
    }
    // Closing rolls the transaction back, but may hang on the very step that hung.
    Thread closing = new Thread(scope::close, "flatbed-cleanup");
    closing.setDaemon(true);
    closing.start();
    Uninterruptibles.joinUninterruptibly(closing, PATIENCE_WITH_THE_HUNG);
  }
}
