package io.flatbed.core.run;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.commit.Recovery;
import io.flatbed.core.commit.Result;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.Delivery;
import io.flatbed.core.delivery.DeliveryRunner;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.inbox.FormerNames;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.ledger.LedgerAudit;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.StopSignal;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** What {@link Run} and {@link Watch} both do while they hold a pipeline's lock. */
final class Dispatcher {
  private final Pipeline pipeline;
  private final Recovery recovery;
  private final DeliveryRunner runner;
  private final RunListener listener;
  private final StopSignal stop;
  private final Warnings warnings;
  private final Clock clock;
  private final RunOptions options;
  private final LedgerAudit audit;
  private final FormerNames formerNames;
  private int exitCode;
  private boolean forcing;

  /** Why the database could not be audited, which keeps files from being delivered. */
  private @Nullable FailedException unaudited;

  @Inject
  Dispatcher(
      Pipeline pipeline,
      Recovery recovery,
      DeliveryRunner runner,
      RunListener listener,
      StopSignal stop,
      Warnings warnings,
      Clock clock,
      RunOptions options,
      LedgerAudit audit,
      FormerNames formerNames) {
    this.options = options;
    this.audit = audit;
    this.formerNames = formerNames;
    forcing = options.force();
    this.pipeline = pipeline;
    this.recovery = recovery;
    this.runner = runner;
    this.listener = listener;
    this.stop = stop;
    this.warnings = warnings;
    this.clock = clock;
  }

  /** Takes the lock, and does some work under it. */
  void locked(ConfiguredStep.Action work) throws IOException {
    PipelineLock lock = PipelineLock.take(pipeline.workspace(), clock);
    try (lock) {
      Path scratch = Delivery.scratchFolder(pipeline.workspace());
      if (Files.isDirectory(scratch)) {
        PathUtils.cleanDirectory(scratch);
      }
      audit.refuseFallBack();
      refuseUnfinishedFormerSelf();
      if (!options.dryRun()) {
        formerNames.noteDefinition();
      }
      work.run();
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

  boolean needsRecovery() throws IOException {
    return recovery.isNeeded();
  }

  /** Finishes what was left, and tells whether new deliveries may run. */
  boolean recover() throws IOException {
    return recovery.recover(this::report);
  }

  /** Tells whether the next file may follow. */
  boolean deliver(InboxFile inboxFile) throws IOException {
    FileInput input =
        new FileInput(
            inboxFile.path(), inboxFile.path(), pipeline.workspace().limits().unzippedSize());
    listener.started(inboxFile.path().toString(), inboxFile.version().size(), input::position);
    return deliver(Job.of(inboxFile, input));
  }

  /** Tells whether the next delivery may follow. */
  boolean deliver(Job job) throws IOException {
    if (unaudited != null) {
      report(runner.fail(job, unaudited));
      return false;
    }
    DeliveryRunner.Receipt receipt = runner.deliver(job.forcedIf(forcing));
    receipt
        .result()
        .ifPresentOrElse(
            this::report,
            () ->
                warnings.warn(
                    job.file() + " was taken away while it was read, perhaps by another host"));
    return !receipt.stopsTheRun() && !stop.isRequested();
  }

  /** Reports a failure that belongs to no file. */
  void fail(Exception error) throws IOException {
    report(runner.fail(Job.withoutFile(pipeline.workspace()), error));
  }

  /** Reports a file that cannot be delivered, and leaves it where it is. */
  void refuse(InboxFile inboxFile, String reason) throws IOException {
    report(
        runner.fail(
            Job.of(
                inboxFile,
                new FileInput(
                    inboxFile.path(),
                    inboxFile.path(),
                    pipeline.workspace().limits().unzippedSize())),
            new FailedException(reason)));
  }

  /** The highest exit code so far. */
  int exitCode() {
    return exitCode;
  }

  private void report(Result result) {
    exitCode = Math.max(exitCode, result.exitCode());
    listener.finished(result);
  }
}
