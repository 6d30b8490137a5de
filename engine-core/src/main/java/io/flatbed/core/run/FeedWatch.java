package io.flatbed.core.run;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.ledger.LedgerAudit;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One watched pipeline. It looks for work without the lock, and takes that only for the work. */
public final class FeedWatch implements AutoCloseable {
  /** How long lateness goes untold, while a file that has come is yet to be looked at. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  /** How often it looks for what another process has left. */
  private static final Duration BETWEEN_JOURNAL_LOOKS = Duration.ofMinutes(1);

  private final Pipeline pipeline;
  private final RunEnvironment environment;
  private final Optional<InboxWatch> inbox;
  private final Schedule schedule;
  private final Chores chores;
  private final Timetable timetable;
  private final Dispatcher dispatcher;
  private final Peers peers;
  private final Warnings warnings;
  private final Clock clock;
  private final Turn turn;
  private final Backoff outage = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
  private final Backoff pending = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));

  /** What the last recovery left, which holds up no file. */
  private List<String> knownLeft = List.of();

  private boolean isFailing;
  private Instant nextJournalLook;
  private Instant nextChores;

  @Inject
  FeedWatch(
      Pipeline pipeline,
      RunEnvironment environment,
      InboxWatch inbox,
      Schedule schedule,
      Chores chores,
      Timetable timetable,
      Dispatcher dispatcher,
      Peers peers,
      Warnings warnings,
      Clock clock,
      DatabaseTurns turns,
      TargetDatabase database,
      LedgerAudit audit)
      throws IOException {
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox =
        Optional.of(inbox)
            .filter(any -> pipeline.files().path() != null && pipeline.timing().schedule() == null);
    this.schedule = schedule;
    this.chores = chores;
    this.timetable = timetable;
    this.dispatcher = dispatcher;
    this.peers = peers;
    this.warnings = warnings;
    this.clock = clock;
    turn = peers.turn().orElseGet(() -> turns.at(requireNonNullElse(database.address(), "")));
    nextJournalLook = clock.instant();
    nextChores = nextJournalLook;
    audit.refuseFallBack();
  }

  /** Whether anything would ever make a watch run a pipeline. */
  public static boolean wouldRun(Pipeline pipeline) {
    return pipeline.files().path() != null
        || pipeline.timing().schedule() != null
        || (!pipeline.readsFiles() && !pipeline.timing().needs().isEmpty());
  }

  /**
   * Whether its time has come, or a need has loaded, and it has not yet run. Any thread may ask.
   */
  public boolean isAboutToRun() throws IOException {
    return schedule.isDue() && !timetable.isPaused();
  }

  /** Any thread may ask. */
  public Optional<String> whyWaiting() {
    return inbox.flatMap(InboxWatch::whyWaiting);
  }

  /** One poll. It throws nothing. */
  public void look(Cancellation stop) {
    try {
      if (outage.isDue(clock.instant()) && hasWork()) {
        if (timetable.isPaused()) {
          dispatcher.sayWaiting("is paused");
        } else {
          takeTurn(stop);
        }
      }
    } catch (Throwable e) {
      warnings.warn(pipeline.name() + ": " + Failures.describe(e));
      failed();
    }
  }

  @Override
  public void close() {
    environment.close();
    peers.close();
  }

  private boolean hasWork() throws IOException {
    boolean hasDeliveries = inbox.isPresent() ? inbox.get().hasWork() : schedule.hasWork();
    return hasDeliveries || isFailing || hasSomethingLeft() || areChoresDue();
  }

  private boolean hasSomethingLeft() throws IOException {
    Instant now = clock.instant();
    if (!knownLeft.isEmpty() || now.isBefore(nextJournalLook)) {
      return !knownLeft.isEmpty() && pending.isDue(now);
    }
    nextJournalLook = now.plus(BETWEEN_JOURNAL_LOOKS);
    return !dispatcher.left().isEmpty();
  }

  private boolean areChoresDue() throws IOException {
    Instant now = clock.instant();
    if (now.isBefore(nextChores)
        || (now.isBefore(nextChores.plus(GRACE))
            && (schedule.isDue() || inbox.filter(InboxWatch::hasArrivals).isPresent()))) {
      return false;
    }
    Instant next = chores.next();
    boolean areDue = chores.areDue();
    nextChores = areDue ? nextChores : next;
    return areDue;
  }

  /**
   * Databases are let go after each turn, so that others get theirs at an embedded one. A partner's
   * server would not like a login for each.
   */
  private void takeTurn(Cancellation stop) throws IOException {
    try (turn) {
      turn.take();
      Optional<Closeable> lock = stop.isCancelled() ? Optional.empty() : dispatcher.lockToWatch();
      if (lock.isPresent()) {
        Closeable held = lock.get();
        Closeable scope = environment::endScope;
        try (held;
            scope) {
          work(stop);
        }
      }
    }
  }

  private void work(Cancellation stop) throws IOException {
    boolean wentWell = finishWhatIsLeft();
    if (wentWell && inbox.isPresent()) {
      wentWell = inbox.get().deliverSettled(turn, stop);
    } else if (wentWell) {
      schedule.runIfDue(stop);
    }
    if (!stop.isCancelled() && areChoresDue()) {
      Instant next = chores.next();
      chores.doThoseDue();
      nextChores = next;
    }
    if (wentWell) {
      knownLeft = dispatcher.left();
      isFailing = false;
      outage.succeeded();
    } else {
      failed();
    }
  }

  /**
   * A mail that is pending is retried at its own pace. Anything new may have to be settled before
   * any file.
   */
  private boolean finishWhatIsLeft() throws IOException {
    List<String> left = dispatcher.left();
    if (left.isEmpty()) {
      pending.succeeded();
    } else if (pending.isDue(clock.instant()) || !knownLeft.containsAll(left)) {
      pending.failed(clock.instant());
      inbox.ifPresent(InboxWatch::forgetWhatIsDone);
      return dispatcher.recover();
    }
    return true;
  }

  /** What has stopped a turn may have left a delivery that must be settled before any other. */
  private void failed() {
    knownLeft = List.of();
    isFailing = true;
    outage.failed(clock.instant());
  }
}
