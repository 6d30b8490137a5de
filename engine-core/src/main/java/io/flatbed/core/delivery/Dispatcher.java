package io.flatbed.core.delivery;

import io.flatbed.core.commit.PipelineLock;
import io.flatbed.core.commit.Recovery;
import io.flatbed.core.commit.Result;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.FileInput;
import io.flatbed.core.pipeline.Configured;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.support.StopSignal;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.apache.commons.io.file.PathUtils;

/** What {@link Run} and {@link Watch} both do while they hold a pipeline's lock. */
final class Dispatcher {
  private final Pipeline pipeline;
  private final Recovery recovery;
  private final Courier courier;
  private final RunListener listener;
  private final StopSignal stop;
  private final Warnings warnings;
  private final Clock clock;
  private int exitCode;

  @Inject
  Dispatcher(
      Pipeline pipeline,
      Recovery recovery,
      Courier courier,
      RunListener listener,
      StopSignal stop,
      Warnings warnings,
      Clock clock) {
    this.pipeline = pipeline;
    this.recovery = recovery;
    this.courier = courier;
    this.listener = listener;
    this.stop = stop;
    this.warnings = warnings;
    this.clock = clock;
  }

  /** Takes the lock, and does some work under it. */
  void locked(Configured.Action work) throws IOException {
    PipelineLock lock = PipelineLock.take(pipeline.workspace(), clock);
    try (lock) {
      Path scratch = Delivery.scratchFolder(pipeline.workspace());
      if (Files.isDirectory(scratch)) {
        PathUtils.cleanDirectory(scratch);
      }
      work.run();
    }
  }

  boolean needsRecovery() throws IOException {
    return recovery.isNeeded();
  }

  /** Finishes what was left, and tells whether new deliveries may run. */
  boolean recover() throws IOException {
    return recovery.recover(this::report);
  }

  /** Tells whether the next file may follow. */
  boolean deliver(Arrival arrival) throws IOException {
    FileInput input = new FileInput(arrival.path(), pipeline.workspace().limits().unzippedSize());
    listener.started(arrival.path().toString(), arrival.stamp().size(), input::position);
    return deliver(Job.of(arrival, input));
  }

  /** Tells whether the next delivery may follow. */
  boolean deliver(Job job) throws IOException {
    Courier.Receipt receipt = courier.deliver(job);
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
    report(courier.fail(Job.withoutFile(pipeline.workspace()), error));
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
