package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.Environment;
import io.flatbed.api.Sorter;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.DeliveryValues;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.SharedScope;
import io.flatbed.core.support.StopSignal;
import io.flatbed.core.support.Threads;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One delivery under way: what it is, and what its passes share. */
public final class Delivery implements AutoCloseable {
  private static final DateTimeFormatter ID_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS").withZone(ZoneOffset.UTC);
  private static final Duration PATIENCE_WITH_THE_HUNG = Duration.ofSeconds(5);
  private static final AtomicLong LATEST_MILLIS = new AtomicLong();

  final String id;
  final Job job;
  final Pipeline pipeline;
  final RunOptions options;
  final Environment environment;
  final DeliveryValues values;
  final JournalEntry journal;
  final Store store;
  final History history;
  final TargetDatabase database;
  final BadRecords bad;
  final SharedScope scope = new SharedScope();

  private final OffsetDateTime time;
  private final SortBudget sortBudget;
  private final AtomicLong scratchFiles = new AtomicLong();
  private final StopSignal stop;
  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);
  private volatile Future<Optional<Fingerprint>> content;
  private volatile boolean closed;

  /** A delivery that has hung must never commit, and one that commits is never given up. */
  private enum State {
    RUNNING,
    COMMITTING,
    ABANDONED
  }

  /** Begins deliveries. */
  static final class Factory {
    private final Pipeline pipeline;
    private final RunOptions options;
    private final Environment environment;
    private final Journal journal;
    private final Store store;
    private final History history;
    private final TargetDatabase database;
    private final SortBudget sortBudget;
    private final Clock clock;
    private final StopSignal stop;

    @Inject
    Factory(
        Pipeline pipeline,
        RunOptions options,
        Environment environment,
        Store store,
        Journal journal,
        History history,
        TargetDatabase database,
        SortBudget sortBudget,
        Clock clock,
        StopSignal stop) {
      this.stop = stop;
      this.pipeline = pipeline;
      this.options = options;
      this.environment = environment;
      this.journal = journal;
      this.store = store;
      this.history = history;
      this.database = database;
      this.sortBudget = sortBudget;
      this.clock = clock;
    }

    Delivery begin(Job job) {
      return new Delivery(this, job);
    }
  }

  private Delivery(Factory factory, Job job) {
    this.job = job;
    pipeline = factory.pipeline;
    options = factory.options;
    environment = factory.environment;
    sortBudget = factory.sortBudget;
    stop = factory.stop;
    time = OffsetDateTime.now(factory.clock).truncatedTo(ChronoUnit.MILLIS);
    long millis =
        LATEST_MILLIS.updateAndGet(latest -> Math.max(latest + 1, time.toInstant().toEpochMilli()));
    id =
        ID_TIME.format(Instant.ofEpochMilli(millis))
            + "-"
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    values = new DeliveryValues(pipeline.workspace(), id, time, job.values());
    journal = factory.journal.entry(id);
    store = factory.store;
    history = factory.history;
    database = factory.database;
    content = CompletableFuture.completedFuture(Optional.ofNullable(job.content()));
    bad = new BadRecords(pipeline.rejects().allow(), sorter(scope));
  }

  /** The folder of all scratch files, which the holder of the pipeline's lock may clear. */
  public static Path scratchFolder(Workspace workspace) {
    return workspace.state().resolve("scratch");
  }

  Path scratchFile() throws IOException {
    Path file =
        Disk.privateFolder(scratchFolder(pipeline.workspace()))
            .resolve(id + "-" + scratchFiles.incrementAndGet());
    scope.<Closeable>own(() -> Files.deleteIfExists(file));
    return Files.createFile(file);
  }

  Sorter sorter(SharedScope owner) {
    return owner.own(new ExternalSorter(sortBudget, this::scratchFile));
  }

  /**
   * Starts on the fingerprint, while the database connects, if a table could get the content twice.
   */
  void fingerprint() {
    if (job.inboxFile() != null && !pipeline.effects().isEmpty()) {
      content =
          Threads.start(
              "flatbed-fingerprint", () -> Optional.of(Fingerprint.of(job.input(), () -> !closed)));
    }
  }

  Optional<Fingerprint> content() throws IOException {
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(content));
    } catch (ExecutionException e) {
      throw Threads.rethrown(e);
    }
  }

  /** A failure does not wait for the fingerprint, and a file that cannot be read has none. */
  private @Nullable Fingerprint contentToKeep(Outcome outcome) {
    try {
      return outcome == Outcome.FAILED ? null : content().orElse(null);
    } catch (IOException | RejectedException e) {
      return null;
    }
  }

  /** Fails if the delivery has been given up, or the process is to end. */
  void requireWanted() {
    if (stop.isRequested() || state.get() == State.ABANDONED) {
      throw new FailedException(
          "the run was stopped before this delivery committed; the next run loads it");
    }
  }

  /** Passes the point after which the delivery cannot be abandoned. */
  void beginCommit() {
    if (!state.compareAndSet(State.RUNNING, State.COMMITTING)) {
      requireWanted();
    }
  }

  /** Gives the delivery up, unless it has begun to commit. */
  boolean abandon() {
    return state.compareAndSet(State.RUNNING, State.ABANDONED);
  }

  /** How far the input has been read. */
  long position() {
    return job.input() instanceof FileInput file ? file.position() : 0;
  }

  /** Whether a file that the glob found has gone, as it does when another host takes it. */
  boolean hasVanished() {
    InboxFile inboxFile = job.inboxFile();
    return inboxFile != null
        && !inboxFile.named()
        && Files.notExists(inboxFile.path())
        && Files.isDirectory(Disk.parent(inboxFile.path()));
  }

  /** Fails if the file is not as it was when the delivery began. */
  void requireUnchanged() throws IOException {
    InboxFile inboxFile = job.inboxFile();
    if (inboxFile != null && !store.holds(inboxFile.stored())) {
      throw new FailedException(
          inboxFile.path()
              + " changed while it was read; it loads on a later run, once it is complete");
    }
  }

  /** The files that a failed read or write may have been of, to follow its message. */
  String filesInUse() {
    return " (while writing "
        + Stream.concat(
                journal.firstTargets().stream(), Stream.of(scratchFolder(pipeline.workspace())))
            .map(Path::toString)
            .collect(joining(" or "))
        + (job.inboxFile() == null ? "" : ", or reading " + job.file())
        + ")";
  }

  /** Puts together all that is kept of the delivery. */
  HistoryEntry entry(
      Outcome outcome,
      PassRemarks found,
      List<Report.Finding> problems,
      List<String> outputs,
      @Nullable String rejectFile) {
    Report.Counts counts = found.counts();
    if (!outcome.isCommitted()) {
      counts =
          new Report.Counts(
              counts.read(),
              0,
              counts.rejected(),
              Math.min(counts.filtered(), Math.max(0, counts.read() - counts.rejected())));
    }
    Report report =
        new Report(
            id,
            environment.pipeline(),
            time,
            job.file(),
            outcome,
            counts,
            found.columns(),
            found.drift(),
            problems.stream().limit(BadRecords.MOST_REPORTED).toList(),
            found.notes(),
            outcome.isCommitted() ? found.tables() : List.of(),
            outputs,
            rejectFile,
            database.address());
    return new HistoryEntry(report, values.data(), contentToKeep(outcome), found.delimiter(), null);
  }

  @Override
  public void close() {
    closed = true;
    if (state.get() != State.ABANDONED) {
      scope.close();
      return;
    }
    // Closing rolls the transaction back, but may hang on the very step that hung.
    Thread closing = Threads.daemons("flatbed-cleanup").newThread(scope::close);
    closing.start();
    Uninterruptibles.joinUninterruptibly(closing, PATIENCE_WITH_THE_HUNG);
  }
}
