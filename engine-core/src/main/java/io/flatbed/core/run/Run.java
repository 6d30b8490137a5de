package io.flatbed.core.run;

import io.flatbed.api.Source;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.history.History;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.StopSignal;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One run of a pipeline: under its lock, finish what was left, then deliver each file that is due.
 */
public final class Run {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final DueFiles due;
  private final Dispatcher dispatcher;
  private final History history;
  private final StopSignal stop;

  @Inject
  Run(
      Pipeline pipeline,
      RunOptions options,
      RunEnvironment environment,
      Inbox inbox,
      DueFiles due,
      Dispatcher dispatcher,
      History history,
      StopSignal stop) {
    this.stop = stop;
    this.history = history;
    this.pipeline = pipeline;
    this.options = options;
    this.environment = environment;
    this.inbox = inbox;
    this.due = due;
    this.dispatcher = dispatcher;
  }

  /** Delivers the named files or, if there are none, all that are due. Gives the exit code. */
  public int files(List<Path> named) throws IOException {
    if (!pipeline.source().step().readsFiles()) {
      if (!named.isEmpty()) {
        throw new PipelineException(
            "the source " + pipeline.source().installed().name() + " reads no files; name none");
      }
      return afterRecovery(false, () -> dispatcher.deliver(Job.withoutFile(pipeline.workspace())));
    }
    for (Path file : named) {
      inbox.named(file);
    }
    return afterRecovery(
        !named.isEmpty(), named.isEmpty() ? this::deliverDue : () -> deliverNamed(named));
  }

  /** Delivers again what the source kept of an earlier delivery. Gives the exit code. */
  public int replay(String delivery) throws IOException {
    if (!(pipeline.source().step() instanceof Source.Replayable)) {
      throw new PipelineException(
          "the source "
              + pipeline.source().installed().name()
              + " keeps nothing to replay; raw-staging does");
    }
    return afterRecovery(
        true,
        () ->
            dispatcher.deliver(
                Job.replay(
                    history
                        .find(delivery)
                        .orElseThrow(
                            () ->
                                new PipelineException(
                                    "this pipeline has had no delivery "
                                        + delivery
                                        + "; flatbed history lists them")))));
  }

  private int afterRecovery(boolean named, ConfiguredStep.Action work) throws IOException {
    dispatcher.locked(
        () -> {
          try (environment) {
            if ((options.dryRun() || dispatcher.recover()) && dispatcher.audit(named)) {
              work.run();
            }
          }
        });
    return dispatcher.exitCode();
  }

  private void deliverNamed(List<Path> named) throws IOException {
    for (Path file : named) {
      // Recovery may just have archived it.
      if (Files.exists(file) && !dispatcher.deliver(inbox.named(file))) {
        return;
      }
    }
  }

  private void deliverDue() throws IOException {
    try {
      int fresh = 0;
      List<InboxFile> listing = inbox.list();
      due.prune(listing);
      for (InboxFile listed : listing) {
        DueFiles.Standing standing = due.standing(listed, dispatcher.isForcing());
        Optional<InboxFile> settled =
            standing == DueFiles.Standing.DONE
                ? Optional.empty()
                : inbox.awaitSettled(listed, stop);
        fresh += standing == DueFiles.Standing.NEW ? 1 : 0;
        if (settled.isPresent() && !dispatcher.deliver(settled.get())) {
          return;
        }
      }
      if (fresh < pipeline.files().expect()) {
        throw new FailedException(
            "files.expect is %d, but %d new files match %s; ask the sender"
                .formatted(pipeline.files().expect(), fresh, pipeline.files().path()));
      }
    } catch (IOException | FailedException e) {
      dispatcher.fail(e);
    }
  }
}
