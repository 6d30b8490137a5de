package io.flatbed.core.delivery;

import io.flatbed.api.Source;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.commit.History;
import io.flatbed.core.commit.PipelineLock;
import io.flatbed.core.commit.Recovery;
import io.flatbed.core.commit.Result;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.FileInput;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.pipeline.Configured;
import io.flatbed.core.pipeline.Pipeline;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * One run of a pipeline: under its lock, finish what was left, then deliver each file that is due.
 */
public final class Run {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunEnvironment environment;
  private final Recovery recovery;
  private final Inbox inbox;
  private final DueFiles due;
  private final Courier courier;
  private final RunListener listener;
  private final Clock clock;
  private int exitCode;

  @Inject
  Run(
      Pipeline pipeline,
      RunOptions options,
      RunEnvironment environment,
      Recovery recovery,
      Inbox inbox,
      DueFiles due,
      Courier courier,
      RunListener listener,
      Clock clock) {
    this.pipeline = pipeline;
    this.options = options;
    this.environment = environment;
    this.recovery = recovery;
    this.inbox = inbox;
    this.due = due;
    this.courier = courier;
    this.listener = listener;
    this.clock = clock;
  }

  /** Delivers the named files or, if there are none, all that are due. Gives the exit code. */
  public int files(List<Path> named) throws IOException {
    if (!pipeline.source().step().readsFiles()) {
      if (!named.isEmpty()) {
        throw new PipelineException(
            "the source " + pipeline.source().offer().name() + " reads no files; name none");
      }
      return locked(() -> deliver(Job.withoutFile(pipeline.workspace())));
    }
    for (Path file : named) {
      inbox.named(file);
    }
    return locked(named.isEmpty() ? this::deliverDue : () -> deliverNamed(named));
  }

  /** Delivers again what the source kept of an earlier delivery. Gives the exit code. */
  public int replay(String delivery) throws IOException {
    if (!(pipeline.source().step() instanceof Source.Replayable)) {
      throw new PipelineException(
          "the source "
              + pipeline.source().offer().name()
              + " keeps nothing to replay; raw-staging does");
    }
    return locked(
        () ->
            deliver(
                Job.replay(
                    new History(pipeline.workspace())
                        .find(delivery)
                        .orElseThrow(
                            () ->
                                new PipelineException(
                                    "this pipeline has had no delivery "
                                        + delivery
                                        + "; flatbed history lists them")))));
  }

  private int locked(Configured.Action work) throws IOException {
    PipelineLock lock = PipelineLock.take(pipeline.workspace(), clock);
    try (lock;
        environment) {
      Path scratch = Delivery.scratchFolder(pipeline.workspace());
      if (Files.isDirectory(scratch)) {
        PathUtils.cleanDirectory(scratch);
      }
      if (options.dryRun() || recovery.recover(this::report)) {
        work.run();
      }
    }
    return exitCode;
  }

  private void deliverNamed(List<Path> named) throws IOException {
    for (Path file : named) {
      // Recovery may just have archived it.
      if (Files.exists(file) && !deliver(inbox.named(file))) {
        return;
      }
    }
  }

  private void deliverDue() throws IOException {
    try {
      DueFiles.Listing listing = due.list();
      for (Arrival listed : listing.files()) {
        Optional<Arrival> settled = inbox.awaitSettled(listed);
        if (settled.isPresent() && !deliver(settled.get())) {
          return;
        }
      }
      if (listing.fresh() < pipeline.files().expect()) {
        throw new FailedException(
            "files.expect is %d, but %d new files match %s; ask the sender"
                .formatted(pipeline.files().expect(), listing.fresh(), pipeline.files().path()));
      }
    } catch (IOException | FailedException e) {
      report(courier.fail(Job.withoutFile(pipeline.workspace()), e));
    }
  }

  private boolean deliver(Arrival arrival) throws IOException {
    FileInput input = new FileInput(arrival.path(), pipeline.workspace().limits().unzippedSize());
    listener.started(arrival.path().toString(), arrival.stamp().size(), input::position);
    return deliver(Job.of(arrival, input));
  }

  /** Tells whether the run may go on. */
  private boolean deliver(Job job) throws IOException {
    Courier.Receipt receipt = courier.deliver(job);
    report(receipt.result());
    return !receipt.stopsTheRun();
  }

  private void report(Result result) {
    exitCode = Math.max(exitCode, result.exitCode());
    listener.finished(result);
  }
}
