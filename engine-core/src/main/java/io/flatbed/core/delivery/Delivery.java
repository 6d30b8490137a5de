package io.flatbed.core.delivery;

import io.flatbed.api.Environment;
import io.flatbed.api.Sorter;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.commit.History;
import io.flatbed.core.commit.HistoryEntry;
import io.flatbed.core.commit.Journal;
import io.flatbed.core.commit.JournalEntry;
import io.flatbed.core.inbox.Arrival;
import io.flatbed.core.inbox.Fingerprint;
import io.flatbed.core.pipeline.DeliveryValues;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.pipeline.Workspace;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.sort.ExternalSorter;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.SharedScope;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One delivery under way: what it is, and what its passes share. */
final class Delivery implements AutoCloseable {
  private static final DateTimeFormatter ID_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS").withZone(ZoneOffset.UTC);
  private static final AtomicLong LATEST_MILLIS = new AtomicLong();

  final String id;
  final Job job;
  final Pipeline pipeline;
  final RunOptions options;
  final Environment environment;
  final DeliveryValues values;
  final JournalEntry journal;
  final BadRecords bad;
  final SharedScope scope = new SharedScope();

  private final OffsetDateTime time;
  private final SortBudget sortBudget;
  private final AtomicLong scratchFiles = new AtomicLong();
  private @Nullable Fingerprint content;

  /** Begins deliveries. */
  static final class Factory {
    private final Pipeline pipeline;
    private final RunOptions options;
    private final Environment environment;
    private final Journal journal;
    private final SortBudget sortBudget;
    private final Clock clock;

    @Inject
    Factory(
        Pipeline pipeline,
        RunOptions options,
        Environment environment,
        Journal journal,
        SortBudget sortBudget,
        Clock clock) {
      this.pipeline = pipeline;
      this.options = options;
      this.environment = environment;
      this.journal = journal;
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
    time = OffsetDateTime.now(factory.clock).truncatedTo(ChronoUnit.MILLIS);
    long millis =
        LATEST_MILLIS.updateAndGet(latest -> Math.max(latest + 1, time.toInstant().toEpochMilli()));
    id =
        ID_TIME.format(Instant.ofEpochMilli(millis))
            + "-"
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    values = new DeliveryValues(pipeline.workspace(), id, time, job.values());
    journal = factory.journal.entry(id);
    content = job.content();
    bad = new BadRecords(pipeline.rejects().allow(), sorter(scope));
  }

  /** The folder of all scratch files, which the holder of the pipeline's lock may clear. */
  static Path scratchFolder(Workspace workspace) {
    return workspace.state("scratch");
  }

  History history() {
    return new History(pipeline.workspace());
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

  /** Reads the fingerprint, if the delivery has content that a table could get twice. */
  void fingerprint() throws IOException {
    if (job.arrival() != null && pipeline.has(TableEffect.Kind.APPENDS)) {
      content = Fingerprint.of(job.input());
    }
  }

  Optional<Fingerprint> content() {
    return Optional.ofNullable(content);
  }

  /** Fails if the file is not as it was when the delivery began. */
  void requireUnchanged() throws IOException {
    Arrival arrival = job.arrival();
    if (arrival != null && !arrival.stamp().stillFits(arrival.path())) {
      throw new FailedException(
          arrival.path()
              + " changed while it was read; it loads on a later run, once it is complete");
    }
  }

  /** Puts together all that is kept of the delivery. */
  HistoryEntry entry(
      Outcome outcome,
      Findings found,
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
            rejectFile);
    return new HistoryEntry(report, values.data(), content, found.delimiter());
  }

  @Override
  public void close() {
    scope.close();
  }
}
