package io.flatbed.core.run;

import com.google.common.base.Preconditions;
import com.google.common.io.Closer;
import io.flatbed.api.problem.FailedException;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.DeliveryRunner;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.delivery.TrialNotes;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Submission;
import io.flatbed.engine.Trial;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One run of a pipeline: under its lock, finish what was left, audit the database, and deliver. */
public final class PipelineRun implements Run {
  /** How far the run has come. A loss that the audit finds lets only named deliveries through. */
  private enum State {
    BEGUN,
    READY_FOR_NAMED,
    READY,
    HALTED,
    CLOSED
  }

  /** What is due, and how many of those files are there for the first time. */
  private record Due(List<DeliveryRequest> requests, int fresh) {}

  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunEnvironment environment;
  private final Inbox inbox;
  private final Requests asked;
  private final Standings standings;
  private final FileGroups groups;
  private final Dispatcher dispatcher;
  private final Submissions submissions;

  private final Chores chores;
  private final Peers peers;
  private Closeable lock = () -> {};

  /** Whether all that is due must wait for its condition. */
  private boolean isWaiting;

  private boolean wasHeld;
  private State state = State.BEGUN;

  @Inject
  PipelineRun(
      Pipeline pipeline,
      RunOptions options,
      RunEnvironment environment,
      Inbox inbox,
      Requests asked,
      Standings standings,
      FileGroups groups,
      Dispatcher dispatcher,
      Chores chores,
      Peers peers,
      Submissions submissions) {
    this.chores = chores;
    this.peers = peers;
    this.pipeline = pipeline;
    this.options = options;
    this.environment = environment;
    this.inbox = inbox;
    this.asked = asked;
    this.standings = standings;
    this.groups = groups;
    this.dispatcher = dispatcher;
    this.submissions = submissions;
  }

  /** Takes the lock. One that does not is used under its caller's. */
  public Run begin() throws IOException {
    lock = dispatcher.lock();
    return this;
  }

  /** Waits for a place among those at work, and for the lock. */
  public Optional<Run> await(Cancellation cancellation) throws IOException {
    Closer held = Closer.create();
    try {
      Optional<Turn> turn = peers.turn();
      turn.ifPresent(own -> held.<Closeable>register(own::close));
      do {
        turn.ifPresent(Turn::take);
        Optional<Closeable> taken = dispatcher.lockToWatch();
        if (taken.isPresent()) {
          held.register(taken.get());
          lock = held;
          return Optional.of(this);
        }
        turn.ifPresent(Turn::close);
      } while (!cancellation.await(Duration.ofMillis(100)));
      return Optional.empty();
    } catch (Throwable e) {
      held.close();
      throw e;
    }
  }

  /** Whether its needs have kept it from something. */
  boolean wasHeld() {
    return wasHeld;
  }

  @Override
  public List<DeliveryRequest> due() throws IOException {
    return listDue().requests();
  }

  @Override
  public Optional<Result> deliver(DeliveryRequest request, Cancellation cancellation)
      throws IOException {
    asked.verify(request);
    return deliverVerified(request, cancellation);
  }

  @Override
  public void deliverAll(List<DeliveryRequest> requests, Cancellation cancellation)
      throws IOException {
    for (DeliveryRequest request : requests) {
      asked.verify(request);
    }
    for (DeliveryRequest request : asked.grouped(requests)) {
      deliverVerified(request, cancellation);
      if (cancellation.isCancelled()) {
        return;
      }
    }
  }

  @Override
  public void deliverDue(Cancellation cancellation) throws IOException {
    Due due = listDue();
    deliverAll(due.requests(), cancellation);
    // Corrections come by themselves, so more files may be due together after them.
    for (Set<DeliveryRequest> tried = new HashSet<>(due.requests());
        pipeline.files().together() && !due.requests().isEmpty() && !cancellation.isCancelled(); ) {
      List<DeliveryRequest> further = listDue().requests();
      if (!tried.addAll(further)) {
        break;
      }
      deliverAll(further, cancellation);
    }
    FilesOptions files = pipeline.files();
    if (due.fresh() < files.expect() && !isHalted() && !cancellation.isCancelled() && !isHeld()) {
      halt(
          new FailedException(
              "files.expect is %d, but %d new files match %s; ask the sender"
                  .formatted(files.expect(), due.fresh(), files.path())));
    }
    if (!options.dryRun() && !cancellation.isCancelled()) {
      if (!isHalted()) {
        chores.noteAllInOrder();
      }
      chores.doThoseDue();
    }
  }

  @Override
  public Optional<Trial> tryOut(Submission submission, Path folder, Cancellation cancellation)
      throws IOException {
    Preconditions.checkState(options.dryRun(), "only a dry run can try something out");
    asked.verify(submission);
    TrialNotes notes = new TrialNotes(folder);
    Optional<Result> result =
        getReady(false)
            ? dispatcher
                .deliver(submissions.jobFor(submission).noting(notes), cancellation)
                .result()
            : Optional.empty();
    return result.isEmpty() ? Optional.empty() : Optional.of(notes.with(result.get().report()));
  }

  private boolean isHeld() throws IOException {
    wasHeld = wasHeld || dispatcher.isHeld();
    return wasHeld;
  }

  @Override
  public boolean isHalted() {
    return state == State.HALTED;
  }

  @Override
  public void close() throws IOException {
    if (state != State.CLOSED) {
      state = State.CLOSED;
      Closeable held = lock;
      try (held) {
        environment.close();
        peers.close();
      }
    }
  }

  /** Recovers and audits, if that is still to do, and tells whether deliveries may run. */
  private boolean getReady(boolean named) throws IOException {
    if (state == State.CLOSED) {
      throw new IllegalStateException("the run is closed");
    }
    if (state == State.BEGUN || (state == State.READY_FOR_NAMED && !named)) {
      boolean recovered = state != State.BEGUN || options.dryRun();
      state = State.HALTED;
      if ((recovered || dispatcher.recover()) && dispatcher.audit(named)) {
        state = named ? State.READY_FOR_NAMED : State.READY;
      }
    }
    return !isHalted();
  }

  private Due listDue() throws IOException {
    if (!getReady(false)) {
      return new Due(List.of(), 0);
    }
    if (!pipeline.readsFiles()) {
      return new Due(List.of(new DeliveryRequest.WithoutFile()), 0);
    }
    List<DeliveryRequest> requests = new ArrayList<>();
    int fresh = 0;
    try {
      List<InboxFile> listing = pipeline.files().together() ? inbox.listFetchable() : inbox.list();
      standings.prune(listing);
      if (pipeline.files().together()) {
        Optional<Job.OfFiles> group = groups.next(dispatcher.isForcing());
        return new Due(
            group
                .filter(groups::isEnough)
                .<DeliveryRequest>map(
                    files ->
                        new DeliveryRequest.DueFiles(
                            files.files().stream().map(InboxFile::path).toList()))
                .stream()
                .toList(),
            group
                .map(
                    files ->
                        groups.isEnough(files)
                            ? Math.max(files.files().size(), pipeline.files().expect())
                            : files.files().size())
                .orElse(0));
      }
      for (InboxFile listed : listing) {
        Standings.Standing standing = standings.standing(listed, dispatcher.isForcing());
        fresh += standing == Standings.Standing.NEW ? 1 : 0;
        if (standing != Standings.Standing.DONE) {
          requests.add(new DeliveryRequest.DueFile(listed.path()));
        }
      }
      return new Due(requests, fresh);
    } catch (IOException | FailedException e) {
      halt(e);
      return new Due(List.of(), 0);
    }
  }

  private Optional<Result> deliverVerified(DeliveryRequest request, Cancellation cancellation)
      throws IOException {
    boolean named =
        request instanceof DeliveryRequest.NamedFile
            || request instanceof DeliveryRequest.NamedFiles
            || request instanceof DeliveryRequest.Replay;
    if (!getReady(named) || (!named && (isWaiting || wasHeld))) {
      return Optional.empty();
    }
    if (request instanceof Submission submission && !options.dryRun()) {
      Optional<Result> earlier = submissions.earlierResult(submission);
      if (earlier.isPresent()) {
        return earlier;
      }
      Optional<String> wait = submissions.reasonToWait(submission);
      if (wait.isPresent()) {
        dispatcher.sayWaiting(wait.get());
        return Optional.empty();
      }
    }
    Optional<Job> job;
    try {
      job = asked.jobFor(request, cancellation);
    } catch (IOException | FailedException e) {
      return Optional.of(halt(e));
    }
    // The needs are asked after the file has settled, so that none that came before it is missed.
    if (job.isEmpty()
        || (!named && (isHeld() || dispatcher.refuseContested(job.get()).isPresent()))) {
      return Optional.empty();
    }
    State ready = state;
    // Whatever is thrown may have left a delivery that must be finished before any other.
    state = State.HALTED;
    DeliveryRunner.Receipt receipt = dispatcher.deliver(job.get(), cancellation);
    state = receipt.stopsTheRun() ? State.HALTED : ready;
    isWaiting = receipt.skipped() && !pipeline.questions().dependOnTheFile();
    return receipt.result();
  }

  private Result halt(Exception failure) throws IOException {
    state = State.HALTED;
    return dispatcher.fail(failure);
  }
}
