package io.flatbed.core.run;

import com.google.common.collect.Comparators;
import com.google.inject.Provider;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Cron;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Runs a watched pipeline at its times or, if it has none and reads no files, once after a need has
 * loaded.
 */
final class Schedule {
  private final Pipeline pipeline;
  private final Timetable timetable;
  private final History history;
  private final Peers peers;
  private final Dispatcher dispatcher;
  private final Provider<PipelineRun> runs;
  private final Clock clock;
  private final Backoff waits = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(4));
  private final Backoff retries = new Backoff(Duration.ofMinutes(1), Duration.ofHours(1));

  /** Until the timetable has been read under the lock, it may be due. */
  private volatile Instant next = Instant.MIN;

  private volatile String ranAfter = "";

  @Inject
  Schedule(
      Pipeline pipeline,
      Timetable timetable,
      History history,
      Peers peers,
      Dispatcher dispatcher,
      Provider<PipelineRun> runs,
      Clock clock) {
    this.pipeline = pipeline;
    this.timetable = timetable;
    this.history = history;
    this.peers = peers;
    this.dispatcher = dispatcher;
    this.runs = runs;
    this.clock = clock;
  }

  /** Any thread may ask. */
  boolean isDue() throws IOException {
    return pipeline.timing().schedule() != null
        ? !clock.instant().isBefore(next)
        : !pipeline.readsFiles() && peers.latestLoad().compareTo(ranAfter) > 0;
  }

  boolean hasWork() throws IOException {
    return waits.isDue(clock.instant()) && retries.isDue(clock.instant()) && isDue();
  }

  /**
   * Under the lock. A delivery is tried until it is through, but a task may not be safe to repeat.
   */
  void runIfDue(Cancellation stop) throws IOException {
    Instant began = clock.instant();
    String latestLoad = peers.latestLoad();
    recall(began);
    if (!hasWork()) {
      return;
    } else if (dispatcher.isHeld()) {
      waits.failed(began);
      return;
    }
    dispatcher.forgetReplacing();
    PipelineRun run = runs.get();
    boolean failed = true;
    try {
      run.deliverDue(stop);
      failed = run.isHalted();
    } finally {
      if (failed && pipeline.task().isEmpty()) {
        retries.failed(began);
      } else if (!run.wasHeld()
          && !(failed && stop.isCancelled())
          && (pipeline.task().isPresent() || !stop.isCancelled())) {
        timetable.put(Timetable.Note.RAN, began);
        timetable.put(Timetable.Note.RAN_AFTER, latestLoad);
        recall(began);
        waits.succeeded();
        retries.succeeded();
        dispatcher.forgetFailure();
      }
    }
  }

  /**
   * A schedule starts when it is first watched, and so does an edited one. A run by hand counts as
   * the one after a need.
   */
  private void recall(Instant now) throws IOException {
    Cron times = pipeline.timing().schedule();
    if (times != null) {
      ZoneId zone = pipeline.timing().zone(clock);
      String described = times + " " + zone;
      if (!timetable.get(Timetable.Note.TIMES).equals(Optional.of(described))) {
        timetable.put(Timetable.Note.RAN, now);
        timetable.put(Timetable.Note.TIMES, described);
      }
      next = times.after(timetable.time(Timetable.Note.RAN).orElse(now), zone);
    } else {
      ranAfter =
          Comparators.max(
              timetable.get(Timetable.Note.RAN_AFTER).orElse(""),
              history.newest(Lateness.ARRIVALS).map(Report::delivery).orElse(""));
    }
  }
}
