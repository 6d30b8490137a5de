package io.flatbed.core.run;

import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import io.flatbed.core.commit.Recovery;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.DeliveryRunner;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.inbox.FormerNames;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.ledger.LedgerAudit;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.state.Scratch;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Result;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PipelineRun} and an {@link InboxWatch} both do while they hold a pipeline's lock.
 */
@Singleton
final class Dispatcher {
  private final Pipeline pipeline;
  private final Recovery recovery;
  private final DeliveryRunner runner;
  private final RunListener listener;
  private final Warnings warnings;
  private final Clock clock;
  private final RunOptions options;
  private final LedgerAudit audit;
  private final Stores stores;
  private final Inbox inbox;
  private final FormerNames formerNames;
  private final Map<String, Long> insertedLast = new HashMap<>();
  private final Set<String> toldWaiting = new HashSet<>();
  private final Peers peers;
  private boolean forcing;
  private String latestWait = "";

  /** Why the database could not be audited, which keeps files from being delivered. */
  private @Nullable FailedException unaudited;

  @Inject
  Dispatcher(
      Pipeline pipeline,
      Recovery recovery,
      DeliveryRunner runner,
      RunListener listener,
      Warnings warnings,
      Clock clock,
      RunOptions options,
      LedgerAudit audit,
      Stores stores,
      Inbox inbox,
      Peers peers,
      FormerNames formerNames) {
    this.peers = peers;
    this.stores = stores;
    this.inbox = inbox;
    this.options = options;
    this.audit = audit;
    this.formerNames = formerNames;
    forcing = options.force();
    this.pipeline = pipeline;
    this.recovery = recovery;
    this.runner = runner;
    this.listener = listener;
    this.warnings = warnings;
    this.clock = clock;
  }

  /**
   * Takes the lock, which closing gives up, and makes sure that the pipeline's state is its own.
   */
  Closeable lock() throws IOException {
    return prepared(PipelineLock.take(pipeline.workspace(), clock));
  }

  /** The same for a watch, unless another run has it. */
  Optional<Closeable> lockToWatch() throws IOException {
    Optional<PipelineLock> lock = PipelineLock.takeToWatch(pipeline.workspace(), clock);
    return lock.isEmpty() ? Optional.empty() : Optional.of(prepared(lock.get()));
  }

  private Closeable prepared(PipelineLock lock) throws IOException {
    try {
      Scratch.clear(pipeline.workspace().state());
      audit.refuseFallBack();
      refuseUnfinishedFormerSelf();
      stores.warnOfStranded(inbox::covers);
      if (!options.dryRun()) {
        formerNames.noteDefinition();
      }
      return lock;
    } catch (Throwable e) {
      lock.close();
      throw e;
    }
  }

  private void refuseUnfinishedFormerSelf() throws IOException {
    for (FormerNames.Former former : formerNames.all()) {
      Path journal = former.state().resolve(Journal.FOLDER);
      if (Files.isDirectory(journal) && !PathUtils.isEmptyDirectory(journal)) {
        throw new PipelineException(
            "this pipeline left a delivery unfinished when it was called %s; run it once with name: %s"
                .formatted(former.name(), former.name()));
      }
    }
  }

  /**
   * Compares the database with the history, and tells whether deliveries may run. After a loss only
   * named ones may, until {@code --force} accepts it.
   */
  boolean audit(boolean named) throws IOException {
    Optional<String> losses;
    try {
      unaudited = null;
      losses = audit.losses(options.force(), options.dryRun());
    } catch (FailedException e) {
      // With nothing to deliver, a database that is away is no failure.
      warnings.warn(Failures.describe(e));
      unaudited = e;
      return true;
    }
    if (losses.isEmpty()) {
      return true;
    }
    if (options.force() || named) {
      forcing = false;
      warnings.warn(
          losses.get()
              + (options.force() && !options.dryRun()
                  ? "; that is accepted for good, and no file is forced"
                  : ""));
      return true;
    }
    fail(
        new FailedException(
            losses.get()
                + "; if the tables lack their rows, name their files after the pipeline to load"
                + " them again, and otherwise accept the loss with --force"));
    return false;
  }

  /** Whether files load even if they have before. */
  boolean isForcing() {
    return forcing;
  }

  /** The deliveries that are left to finish. */
  List<String> left() throws IOException {
    return recovery.left();
  }

  /** Whether its needs hold the pipeline now. The listener hears why. */
  boolean isHeld() throws IOException {
    Optional<String> hold = options.ignoreNeeds() ? Optional.empty() : peers.hold();
    hold.ifPresent(why -> sayWaiting("is held: " + why));
    return hold.isPresent();
  }

  /** Fails the first of a job's files that another pipeline would take too, and gives that file. */
  Optional<InboxFile> refuseContested(Job job) throws IOException {
    for (InboxFile file : job.files()) {
      Optional<String> rival = peers.rivalFor(file.path());
      if (rival.isPresent()) {
        fail(
            new Job.OfFiles(file),
            new FailedException(
                "the pipeline "
                    + rival.get()
                    + " would also take this file; rename it, or give the pipelines globs or match"
                    + " that do not overlap"));
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  void announceLateness(String message) throws IOException {
    warnings.warn(pipeline.name() + " is late: " + message);
    Result result = runner.announceLateness(message);
    if (!result.pending().isEmpty()) {
      listener.finished(result);
    }
  }

  /** Each reason is told once, until something is delivered. */
  void sayWaiting(String why) {
    latestWait = why;
    if (toldWaiting.add(why)) {
      listener.waiting(pipeline.name(), why);
    }
  }

  /** What {@link #sayWaiting} was last given. */
  String latestWait() {
    return latestWait;
  }

  /** Finishes what was left, and tells whether new deliveries may run. */
  boolean recover() throws IOException {
    return recovery.recover(listener::finished);
  }

  DeliveryRunner.Receipt deliver(Job job, Cancellation cancellation) throws IOException {
    DeliveryRunner.Receipt receipt =
        unaudited != null
            ? new DeliveryRunner.Receipt(Optional.of(runner.fail(job, options, unaudited)), true)
            : runner.deliver(
                job,
                new RunOptions(options.dryRun(), forcing, options.dryRun(), options.cluster()),
                cancellation,
                listener);
    receipt.result().ifPresent(listener::finished);
    if (receipt.result().isPresent()) {
      toldWaiting.clear();
    } else if (receipt.skipped()) {
      sayWaiting(
          "does not "
              + (job.files().isEmpty() ? "run" : "load " + job.name())
              + ", since its if is false");
    } else if (!job.files().isEmpty()) {
      warnings.warn(job.name() + " was taken away while it was read, perhaps by another host");
    }
    receipt.result().map(Result::report).ifPresent(this::noteReplacing);
    return receipt;
  }

  /**
   * Files that belong together, but come one at a time, leave a table with the rows of the last.
   */
  private void noteReplacing(Report report) {
    for (TableCounts table : report.tables()) {
      Long before = insertedLast.put(table.name(), table.inserted());
      if (before != null
          && before > 0
          && before == table.deleted()
          && !pipeline.files().together()
          && pipeline.parts().stream()
              .anyMatch(part -> part.tables(TableEffect.Kind.REPLACES).contains(table.name()))) {
        warnings.warn(
            table.name()
                + " has been replaced more than once in this run, and has only the last file's"
                + " rows; if the files belong together, set files.together: true");
      }
    }
  }

  /** Begins a new round, in which no table has been replaced yet. */
  void forgetReplacing() {
    insertedLast.clear();
  }

  /** Has the next failure told of, even if it is like the last. */
  void forgetFailure() {
    runner.forgetFailure();
  }

  /** Reports a failure that belongs to no file. */
  Result fail(Exception error) throws IOException {
    return fail(new Job.WithoutFile(pipeline.workspace().state()), error);
  }

  /** Reports what cannot be delivered, and leaves any file where it is. */
  Result fail(Job job, Exception error) throws IOException {
    Result result = runner.fail(job, options, error);
    listener.finished(result);
    return result;
  }
}
