package io.flatbed.core.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.inject.Provider;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Cron;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.History;
import io.flatbed.core.history.KeptFiles;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What a pipeline does beside delivering: telling that it is late, and deleting what is past {@code
 * retain}.
 */
final class Chores {
  /** A feed that stays late is told of again, but not at each of its times in a day. */
  private static final Duration REMINDER = Duration.ofHours(20);

  private static final Duration LONGEST_BETWEEN_TIDYINGS = Duration.ofHours(1);

  private final Pipeline pipeline;
  private final Timetable timetable;
  private final History history;
  private final KeptFiles kept;
  private final Dispatcher dispatcher;
  private final Provider<Backlog> backlog;
  private final Peers peers;
  private final Clock clock;

  @Inject
  Chores(
      Pipeline pipeline,
      Timetable timetable,
      History history,
      KeptFiles kept,
      Dispatcher dispatcher,
      Provider<Backlog> backlog,
      Peers peers,
      Clock clock) {
    this.pipeline = pipeline;
    this.timetable = timetable;
    this.history = history;
    this.kept = kept;
    this.dispatcher = dispatcher;
    this.backlog = backlog;
    this.peers = peers;
    this.clock = clock;
  }

  /** It needs no lock. */
  boolean areDue() throws IOException {
    return untoldLateness().isPresent() || isTidyingDue();
  }

  /** The next moment at which that may change. */
  Instant next() {
    Instant now = clock.instant();
    Cron due = pipeline.timing().due();
    Instant tidying = now.plus(betweenTidyings());
    return due == null
        ? tidying
        : Comparators.min(tidying, due.after(now, pipeline.timing().zone(clock)));
  }

  void doThoseDue() throws IOException {
    Optional<Lateness> late = untoldLateness();
    if (late.isPresent()) {
      dispatcher.announceLateness(late.get() + "; " + cause(late.get()));
      timetable.put(Timetable.Note.TOLD_LATE, clock.instant());
    }
    // A notice that is pending may need its reject file.
    if (isTidyingDue() && dispatcher.left().isEmpty()) {
      Instant limit = clock.instant().minus(requireNonNull(pipeline.files().retain()));
      kept.deleteBefore(limit, peers::awaits);
      history.dropBefore(limit);
      timetable.put(Timetable.Note.TIDIED, clock.instant());
    }
  }

  /** An inbox that was away and is back must not hold others until its next file. */
  void noteAllInOrder() throws IOException {
    if (peers.turn().isPresent() && pipeline.readsFiles()) {
      Optional<String> failure =
          history
              .newest()
              .filter(last -> last.outcome() == Outcome.FAILED && last.file() == null)
              .map(Report::delivery);
      if (failure.isPresent() && !failure.equals(timetable.get(Timetable.Note.OVERCOME))) {
        timetable.put(Timetable.Note.OVERCOME, failure.get());
      }
    }
  }

  private Optional<Lateness> untoldLateness() throws IOException {
    Optional<Lateness> late = Lateness.of(pipeline, history, clock);
    Optional<Instant> told =
        late.isPresent() ? timetable.time(Timetable.Note.TOLD_LATE) : Optional.empty();
    if (told.isEmpty()) {
      return late;
    }
    boolean hasComeSince =
        history
            .newest(Lateness.ARRIVALS)
            .filter(last -> last.time().toInstant().isAfter(told.get()))
            .isPresent();
    return late.filter(
        missed -> hasComeSince || missed.due().toInstant().isAfter(told.get().plus(REMINDER)));
  }

  /** The sender is blamed only if nothing came. */
  private String cause(Lateness late) throws IOException {
    Optional<Report> tried =
        history.newest().filter(last -> last.time().toInstant().isAfter(late.since().toInstant()));
    Optional<String> hold = peers.hold();
    if (tried.isPresent()) {
      return tried.get().outcome() == Outcome.REJECTED
          ? "what came was rejected, and must be sent again"
          : "its last run did not get through";
    } else if (!pipeline.readsFiles()) {
      return hold.map("it is held: "::concat)
          .orElse("it has had nothing to deliver, or has not been run");
    }
    try {
      return backlog
          .get()
          .firstNew()
          .map(
              file ->
                  file.getFileName()
                      + " has come, and "
                      + hold.map("is held: "::concat).orElse("is still waiting"))
          .orElse("the sender is late");
    } catch (IOException | FailedException e) {
      return "its inbox cannot be listed";
    }
  }

  private boolean isTidyingDue() throws IOException {
    return pipeline.files().retain() != null
        && timetable
            .time(Timetable.Note.TIDIED)
            .filter(last -> last.plus(betweenTidyings()).isAfter(clock.instant()))
            .isEmpty();
  }

  private Duration betweenTidyings() {
    Duration retain = pipeline.files().retain();
    return retain == null
        ? LONGEST_BETWEEN_TIDYINGS
        : Comparators.min(retain.dividedBy(10), LONGEST_BETWEEN_TIDYINGS);
  }
}
