package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.Settling;
import io.flatbed.core.pipeline.Configured;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.StopSignal;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Polls one pipeline's inbox, and delivers its files as they settle, until the process is to end.
 */
public final class Watch {
  private static final Duration SHORTEST_POLL = Duration.ofMillis(10);

  /** A file as it was last listed. */
  private static final class Watched {
    final Settling settling;

    /** What makes a rejected file good again, such as a row added to a lookup table, is rare. */
    final Backoff retries = new Backoff(Duration.ofMinutes(1), Duration.ofHours(1));

    boolean done;

    Watched(Settling settling) {
      this.settling = settling;
    }
  }

  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final DueFiles due;
  private final Dispatcher dispatcher;
  private final StopSignal stop;
  private final Warnings warnings;
  private final Clock clock;
  private final Backoff outage = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
  private final Backoff pending = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));
  private Map<Path, Watched> watched = new HashMap<>();

  @Inject
  Watch(
      Pipeline pipeline,
      RunEnvironment environment,
      Inbox inbox,
      DueFiles due,
      Dispatcher dispatcher,
      StopSignal stop,
      Warnings warnings,
      Clock clock) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox = inbox;
    this.due = due;
    this.dispatcher = dispatcher;
    this.stop = stop;
    this.warnings = warnings;
    this.clock = clock;
    if (pipeline.files().path() == null) {
      throw new PipelineException(
          "the pipeline "
              + environment.pipeline()
              + " has no files to watch; add files: inbox/*.csv, or use run");
    }
  }

  /**
   * Returns when the process is to end. It holds the pipeline's lock, and waits for it if need be.
   */
  public void run() {
    repeat(
        () ->
            dispatcher.locked(
                () -> {
                  outage.succeeded();
                  repeat(this::poll);
                }));
  }

  private void repeat(Configured.Action attempt) {
    do {
      try {
        if (outage.isDue(clock.instant())) {
          attempt.run();
        }
      } catch (Throwable e) {
        warnings.warn(environment.pipeline() + ": " + Failures.describe(e));
        outage.failed(clock.instant());
      }
    } while (stop.sleep(Collections.max(List.of(pipeline.files().poll(), SHORTEST_POLL))));
  }

  /**
   * Connections are closed after each poll, so that others get their turn at an embedded database.
   */
  private void poll() throws IOException {
    try (environment) {
      if (finishWhatIsLeft() && deliverSettled()) {
        outage.succeeded();
      } else {
        // What stopped this poll may have left a delivery that must be settled before any other.
        pending.succeeded();
        outage.failed(clock.instant());
      }
    } catch (Throwable e) {
      pending.succeeded();
      throw e;
    }
  }

  /** A mail that is pending is retried at its own pace, and holds up no file. */
  private boolean finishWhatIsLeft() throws IOException {
    if (!dispatcher.needsRecovery()) {
      pending.succeeded();
    } else if (pending.isDue(clock.instant())) {
      pending.failed(clock.instant());
      watched.values().removeIf(file -> file.done);
      return dispatcher.recover();
    }
    return true;
  }

  private boolean deliverSettled() throws IOException {
    List<Arrival> listing;
    try {
      listing = inbox.list();
    } catch (IOException e) {
      dispatcher.fail(e);
      return false;
    }
    note(listing);
    for (Arrival arrival : listing) {
      Watched file = requireNonNull(watched.get(arrival.path()));
      if (file.done || !file.retries.isDue(clock.instant())) {
        continue;
      }
      if (!inbox.hasSettled(file.settling)) {
        // Those after it wait too, to keep the order.
        return true;
      }
      file.done = due.standing(arrival) == DueFiles.Standing.DONE;
      if (!file.done && !dispatcher.deliver(arrival)) {
        return false;
      }
      if (due.standing(arrival) == DueFiles.Standing.NEW) {
        // It has been moved away, and the next file of its name may have its size and time.
        watched.remove(arrival.path());
      }
      file.retries.failed(clock.instant());
    }
    return true;
  }

  private void note(List<Arrival> listing) {
    Map<Path, Watched> listed = new HashMap<>();
    for (Arrival arrival : listing) {
      Watched before = watched.get(arrival.path());
      Settling settling =
          before == null
              ? new Settling(arrival.stamp(), clock.instant())
              : before.settling.seen(arrival.stamp(), clock.instant());
      listed.put(
          arrival.path(),
          before != null && before.settling.equals(settling) ? before : new Watched(settling));
    }
    watched = listed;
  }
}
