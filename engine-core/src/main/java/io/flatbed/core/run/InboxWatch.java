package io.flatbed.core.run;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.DeliveryRunner;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.Settling;
import io.flatbed.engine.Cancellation;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Polls one pipeline's inbox, and delivers its files as they settle. */
final class InboxWatch {

  /** A file as it was last listed. */
  private static final class Watched {
    final Settling settling;

    /** What makes a rejected file good again, such as a row added to a lookup table, is rare. */
    final Backoff retries = new Backoff(Duration.ofMinutes(1), Duration.ofHours(1));

    boolean done;

    /** Why it was passed over, when it was last looked at. */
    Optional<String> wait = Optional.empty();

    Watched(Settling settling) {
      this.settling = settling;
    }
  }

  /** What comes after one file. */
  private enum Then {
    GO_ON,
    WAIT,
    OUTAGE
  }

  private final Pipeline pipeline;
  private final Store store;
  private final Inbox inbox;
  private final Standings due;
  private final FileGroups groups;
  private final Dispatcher dispatcher;
  private final Chores chores;
  private final Clock clock;

  /** For while it is held, or its condition is false. */
  private final Backoff waits = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(4));

  private volatile Optional<String> whyWaiting = Optional.empty();
  private boolean hasBeenAudited;
  private boolean hasLostFiles = true;
  private Map<Path, Watched> watched = new HashMap<>();

  @Inject
  InboxWatch(
      Pipeline pipeline,
      Store store,
      Inbox inbox,
      Standings due,
      FileGroups groups,
      Dispatcher dispatcher,
      Chores chores,
      Clock clock) {
    this.pipeline = pipeline;
    this.store = store;
    this.inbox = inbox;
    this.due = due;
    this.groups = groups;
    this.dispatcher = dispatcher;
    this.chores = chores;
    this.clock = clock;
  }

  /**
   * Lists the inbox without the lock, and tells whether that is needed. A failure is for its holder
   * to report.
   */
  boolean hasWork() {
    List<InboxFile> listing;
    try {
      listing = inbox.list();
    } catch (IOException | FailedException e) {
      return true;
    }
    note(listing);
    whyWaiting = firstWait(listing);
    return !hasBeenAudited || hasLostFiles || !waiting(listing).isEmpty();
  }

  /** Whether a file has been listed, and not yet been looked at. */
  boolean hasArrivals() {
    return watched.values().stream()
        .anyMatch(file -> !file.done && file.retries.isDue(clock.instant()));
  }

  /** Why a file was waiting at the latest listing. Any thread may ask. */
  Optional<String> whyWaiting() {
    return whyWaiting;
  }

  private Optional<String> firstWait(List<InboxFile> listing) {
    return listing.stream()
        .filter(file -> !watched(file).done)
        .flatMap(
            file ->
                (inbox.hasSettled(watched(file).settling)
                        ? watched(file).wait
                        : Optional.of("until it has stopped changing"))
                    .map(why -> file.path().getFileName() + " waits " + why).stream())
        .findFirst()
        .or(
            () ->
                inbox
                    .firstWithoutMarker()
                    .map(file -> file.getFileName() + " waits for its ready marker"));
  }

  private Then passOver(List<InboxFile> files, String why) {
    files.forEach(file -> watched(file).wait = Optional.of(why));
    return Then.WAIT;
  }

  /** A recovery may have left a file due that was done. */
  void forgetWhatIsDone() {
    watched.values().removeIf(file -> file.done);
  }

  /** Under the lock. It tells whether all went well. */
  boolean deliverSettled(Turn turn, Cancellation stop) throws IOException {
    List<InboxFile> listing;
    try {
      listing = inbox.list();
    } catch (IOException | FailedException e) {
      dispatcher.fail(e);
      return false;
    }
    note(listing);
    if (hasLostFiles) {
      due.prune(listing);
      hasLostFiles = false;
    }
    List<InboxFile> waiting = waiting(listing);
    if (!waiting.isEmpty() || !hasBeenAudited) {
      hasBeenAudited = !stop.isCancelled() && dispatcher.audit(false);
    }
    if (!hasBeenAudited) {
      return false;
    }
    dispatcher.forgetReplacing();
    Then then = Then.GO_ON;
    if (pipeline.files().together()) {
      then = waiting.isEmpty() ? then : deliverTogether(listing, stop);
    } else {
      for (Iterator<InboxFile> files = waiting.iterator();
          then == Then.GO_ON && files.hasNext() && !turn.isOver(); ) {
        then = deliver(files.next(), stop);
      }
    }
    if (then == Then.WAIT) {
      waits.failed(clock.instant());
    } else if (then == Then.GO_ON) {
      chores.noteAllInOrder();
    }
    return then != Then.OUTAGE;
  }

  /** The files to look at now. Those after one that has not settled wait too, to keep the order. */
  private List<InboxFile> waiting(List<InboxFile> listing) {
    if (listing.isEmpty()
        || !waits.isDue(clock.instant())
        || (pipeline.files().together()
            && !listing.stream().allMatch(file -> inbox.hasSettled(watched(file).settling)))) {
      return List.of();
    }
    return listing.stream()
        .filter(
            inboxFile ->
                !watched(inboxFile).done && watched(inboxFile).retries.isDue(clock.instant()))
        .takeWhile(inboxFile -> inbox.hasSettled(watched(inboxFile).settling))
        .toList();
  }

  private Then deliver(InboxFile inboxFile, Cancellation stop) throws IOException {
    Watched file = watched(inboxFile);
    file.done = due.standing(inboxFile, false) == Standings.Standing.DONE;
    return file.done || !store.holds(inboxFile.stored())
        ? Then.GO_ON
        : deliver(new Job.OfFiles(inboxFile), stop);
  }

  private Then deliverTogether(List<InboxFile> listing, Cancellation stop) throws IOException {
    for (InboxFile file : listing) {
      watched(file).done = due.standing(file, false) == Standings.Standing.DONE;
    }
    Optional<Job.OfFiles> group = groups.next(false).filter(groups::isEnough);
    // A file that has come or changed since the listing has not been seen to settle.
    return group.isEmpty() || !Set.copyOf(listing).containsAll(group.get().files())
        ? passOver(listing, "for the files that come with it")
        : deliver(group.get(), stop);
  }

  private Then deliver(Job.OfFiles job, Cancellation stop) throws IOException {
    if (dispatcher.isHeld()) {
      return passOver(job.files(), "since the feed " + dispatcher.latestWait());
    }
    Optional<InboxFile> contested = dispatcher.refuseContested(job);
    if (contested.isPresent()) {
      job.files().forEach(refused -> watched(refused).retries.failed(clock.instant()));
      watched(contested.get()).done = !pipeline.files().together();
      return Then.GO_ON;
    }
    whyWaiting = Optional.empty();
    DeliveryRunner.Receipt receipt = dispatcher.deliver(job, stop);
    Optional<String> wait =
        Optional.of("since the feed's if is false").filter(any -> receipt.skipped());
    job.files().forEach(file -> watched(file).wait = wait);
    if (receipt.stopsTheRun() || stop.isCancelled()) {
      return Then.OUTAGE;
    } else if (receipt.skipped() && !pipeline.questions().dependOnTheFile()) {
      return Then.WAIT;
    }
    waits.succeeded();
    for (InboxFile file : job.files()) {
      watched(file).retries.failed(clock.instant());
      if (!receipt.skipped() && due.standing(file, false) == Standings.Standing.NEW) {
        // It has been moved away, and the next file of its name may have its size and time.
        watched.remove(file.path());
      }
    }
    return Then.GO_ON;
  }

  private Watched watched(InboxFile inboxFile) {
    return requireNonNull(watched.get(inboxFile.path()));
  }

  private void note(List<InboxFile> listing) {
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
    hasLostFiles |= !listed.keySet().containsAll(watched.keySet());
    watched = listed;
  }
}
