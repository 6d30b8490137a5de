package io.flatbed.core.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.Settling;
import io.flatbed.core.ledger.LedgerAudit;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Polls one pipeline's inbox, and delivers its files as they settle, until it is cancelled. */
public final class InboxWatch {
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
  private final Store store;
  private final Inbox inbox;
  private final Standings due;
  private final FileGroups groups;
  private final Dispatcher dispatcher;
  private final Warnings warnings;
  private final Clock clock;
  private final Backoff outage = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
  private final Backoff pending = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));
  private final DatabaseTurns.Turn turn;
  private final List<InboxWatch> rivals = new ArrayList<>();
  private boolean hasBeenAudited;
  private Map<Path, Watched> watched = new HashMap<>();

  @Inject
  InboxWatch(
      Pipeline pipeline,
      RunEnvironment environment,
      Store store,
      Inbox inbox,
      Standings due,
      FileGroups groups,
      Dispatcher dispatcher,
      Warnings warnings,
      Clock clock,
      DatabaseTurns turns,
      TargetDatabase database,
      LedgerAudit audit)
      throws IOException {
    turn = turns.at(requireNonNullElse(database.address(), ""));
    this.pipeline = pipeline;
    this.environment = environment;
    this.store = store;
    this.inbox = inbox;
    this.due = due;
    this.groups = groups;
    this.dispatcher = dispatcher;
    this.warnings = warnings;
    this.clock = clock;
    if (pipeline.files().path() == null) {
      throw new PipelineException(
          "the pipeline "
              + environment.pipeline()
              + " has no files to watch; add files: inbox/*.csv, or use run");
    }
    audit.refuseFallBack();
  }

  /**
   * Has the two refuse a file that both would take, where either would move it from under the
   * other.
   */
  void runBeside(InboxWatch other) {
    if (!pipeline.files().movesFiles() && !other.pipeline.files().movesFiles()) {
      return;
    }
    if (inbox.isSameAs(other.inbox)) {
      throw new PipelineException(
          "%s and %s take the same files, and the first to archive one would keep it from the other; give them globs or match of their own, or give one pipeline both sinks"
              .formatted(other.environment.pipeline(), environment.pipeline()));
    }
    rivals.add(other);
    other.rivals.add(this);
  }

  String name() {
    return environment.pipeline();
  }

  /** Returns once it is cancelled. It holds the pipeline's lock, and waits for it if need be. */
  void run(Cancellation stop) {
    repeat(
        stop,
        () -> {
          Closeable lock = dispatcher.lock();
          try (lock;
              environment) {
            outage.succeeded();
            repeat(stop, () -> poll(stop));
          }
        });
  }

  private void repeat(Cancellation stop, ConfiguredStep.Action attempt) {
    do {
      try {
        if (outage.isDue(clock.instant())) {
          attempt.run();
        }
      } catch (Throwable e) {
        warnings.warn(environment.pipeline() + ": " + Failures.describe(e));
        outage.failed(clock.instant());
      }
    } while (!stop.await(Collections.max(List.of(pipeline.files().poll(), SHORTEST_POLL))));
  }

  /**
   * Databases are let go after each poll, so that others get their turn at an embedded one. A
   * partner would not like a login for each.
   */
  private void poll(Cancellation stop) throws IOException {
    Closeable scope = environment::endScope;
    try (turn;
        scope) {
      if (finishWhatIsLeft() && deliverSettled(stop)) {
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
      turn.take();
      pending.failed(clock.instant());
      watched.values().removeIf(file -> file.done);
      return dispatcher.recover();
    }
    return true;
  }

  private boolean deliverSettled(Cancellation stop) throws IOException {
    List<InboxFile> listing;
    try {
      listing = inbox.list();
    } catch (IOException | FailedException e) {
      dispatcher.fail(e);
      return false;
    }
    note(listing);
    List<InboxFile> waiting = waiting(listing);
    if (waiting.isEmpty() && hasBeenAudited) {
      return true;
    }
    turn.take();
    if (stop.isCancelled() || !dispatcher.audit(false)) {
      return false;
    }
    hasBeenAudited = true;
    dispatcher.forgetReplacing();
    if (pipeline.files().together()) {
      return waiting.isEmpty() || deliverTogether(listing, stop);
    }
    for (InboxFile inboxFile : waiting) {
      if (!deliver(inboxFile, stop)) {
        return false;
      }
      if (turn.isOver()) {
        break;
      }
    }
    return true;
  }

  /** The files to look at now. Those after one that has not settled wait too, to keep the order. */
  private List<InboxFile> waiting(List<InboxFile> listing) {
    if (pipeline.files().together()
        && !listing.stream().allMatch(file -> inbox.hasSettled(watched(file).settling))) {
      return List.of();
    }
    return listing.stream()
        .filter(
            inboxFile ->
                !watched(inboxFile).done && watched(inboxFile).retries.isDue(clock.instant()))
        .takeWhile(inboxFile -> inbox.hasSettled(watched(inboxFile).settling))
        .toList();
  }

  /** Tells whether the next file may follow. */
  private boolean deliver(InboxFile inboxFile, Cancellation stop) throws IOException {
    Watched file = watched(inboxFile);
    file.done = due.standing(inboxFile, false) == Standings.Standing.DONE;
    if (file.done || !store.holds(inboxFile.stored())) {
      return true;
    }
    return deliver(new Job.OfFiles(inboxFile), stop);
  }

  private boolean deliverTogether(List<InboxFile> listing, Cancellation stop) throws IOException {
    for (InboxFile file : listing) {
      watched(file).done = due.standing(file, false) == Standings.Standing.DONE;
    }
    Optional<Job.OfFiles> group = groups.next(false).filter(groups::isEnough);
    // A file that has come or changed since the listing has not been seen to settle.
    return group.isEmpty()
        || !Set.copyOf(listing).containsAll(group.get().files())
        || deliver(group.get(), stop);
  }

  private boolean deliver(Job.OfFiles job, Cancellation stop) throws IOException {
    for (InboxFile file : job.files()) {
      for (InboxWatch rival : rivals) {
        if (rival.inbox.listed(file.path()).isPresent()) {
          dispatcher.fail(
              new Job.OfFiles(file),
              new FailedException(
                  "the pipeline "
                      + rival.name()
                      + " would also take this file; rename it, or give the pipelines globs or"
                      + " match that do not overlap"));
          job.files().forEach(refused -> watched(refused).retries.failed(clock.instant()));
          watched(file).done = !pipeline.files().together();
          return true;
        }
      }
    }
    if (dispatcher.deliver(job, stop).stopsTheRun() || stop.isCancelled()) {
      return false;
    }
    for (InboxFile file : job.files()) {
      watched(file).retries.failed(clock.instant());
      if (due.standing(file, false) == Standings.Standing.NEW) {
        // It has been moved away, and the next file of its name may have its size and time.
        watched.remove(file.path());
      }
    }
    return true;
  }

  private Watched watched(InboxFile inboxFile) {
    return requireNonNull(watched.get(inboxFile.path()));
  }

  private void note(List<InboxFile> listing) throws IOException {
    Map<Path, Watched> listed = new HashMap<>();
    for (InboxFile inboxFile : listing) {
      Watched before = watched.get(inboxFile.path());
      Settling settling =
          before == null
              ? inbox.settling(inboxFile)
              : before.settling.seen(inboxFile.version(), clock.instant());
      listed.put(
          inboxFile.path(),
          before != null && before.settling.equals(settling) ? before : new Watched(settling));
    }
    if (!hasBeenAudited || !listed.keySet().containsAll(watched.keySet())) {
      due.prune(listing);
    }
    watched = listed;
  }
}
