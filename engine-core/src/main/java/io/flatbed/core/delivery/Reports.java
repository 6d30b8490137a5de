package io.flatbed.core.delivery;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Environment;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Names;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.content.Fingerprint;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.engine.Amendments;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together all that is kept of a delivery. */
final class Reports {
  private final Pipeline pipeline;
  private final Environment environment;
  private final TargetDatabase database;
  private final Secrets secrets;
  private final SeenFiles seen;

  @Inject
  Reports(
      Pipeline pipeline,
      Environment environment,
      TargetDatabase database,
      SeenFiles seen,
      Secrets secrets) {
    this.seen = seen;
    this.pipeline = pipeline;
    this.environment = environment;
    this.database = database;
    this.secrets = secrets;
  }

  /** The reject files are given by input. */
  HistoryEntry of(
      Delivery delivery,
      Outcome outcome,
      PassRemarks remarks,
      List<Report.Finding> problems,
      List<String> outputs,
      Map<PartInput, String> rejectFiles) {
    Inputs inputs = delivery.inputs();
    List<PartInput> named = inputs.areSeveral() ? inputs.all() : List.of();
    Report report =
        new Report(
            delivery.id(),
            environment.pipeline(),
            delivery.time(),
            delivery.job().name(),
            outcome,
            outcome.isCommitted() ? remarks.counts() : withNothingLoaded(remarks.counts()),
            remarks.columns(),
            remarks.drift(),
            problems.stream().limit(BadRecords.MOST_REPORTED).toList(),
            remarks.notes(),
            outcome.isCommitted() ? remarks.tables() : List.of(),
            outputs,
            rejectFiles.values().stream().findFirst().orElse(null),
            database.address(),
            named.stream()
                .map(input -> new Report.InputReport(input.name, rejectFiles.get(input)))
                .toList(),
            outcome.isCommitted() ? remarks.mark() : null,
            pipeline.task().isPresent() ? Report.Kind.TASK : null);
    Map<String, HistoryEntry.Input> correctable = new TreeMap<>();
    for (PartInput input : named) {
      if (outcome == Outcome.PARTIAL && rejectFiles.containsKey(input)) {
        correctable.put(
            Corrections.numberOf(input),
            new HistoryEntry.Input(input.part.key(), input.values.data(), input.delimiter));
      }
    }
    return new HistoryEntry(
        report,
        delivery.values().data(),
        fingerprint(delivery, outcome),
        inputs.all().stream().findFirst().map(input -> input.delimiter).orElse(null),
        null,
        correctable,
        stampOf(delivery.job()),
        problems.isEmpty() ? List.of() : aliases(remarks),
        delivery.job() instanceof Job.OfSubmission submitted ? submitted.forTheHistory() : null,
        isRetry(delivery.job()));
  }

  /** Corrections that were handed in are mended from the delivery that they correct. */
  private static @Nullable FileVersion stampOf(Job job) {
    return job.files().size() == 1 && job.corrections().isEmpty()
        ? job.files().get(0).version()
        : null;
  }

  private static List<Amendments.Rename> aliases(PassRemarks remarks) {
    return remarks.matches().stream()
        .filter(
            match ->
                !match.getValue().startsWith("(")
                    && !Names.key(match.getKey()).equals(Names.key(match.getValue())))
        .map(match -> new Amendments.Rename(match.getKey(), match.getValue()))
        .distinct()
        .toList();
  }

  /** What is told of a feed that is late. */
  HistoryEntry ofLateness(Delivery delivery, String message) {
    return new HistoryEntry(
        new Report(
            delivery.id(),
            environment.pipeline(),
            delivery.time(),
            null,
            Outcome.FAILED,
            Report.Counts.NONE,
            List.of(),
            new Report.Drift(List.of(), List.of()),
            List.of(new Report.Finding(0, Problem.of("late", message))),
            List.of(),
            List.of(),
            List.of(),
            null,
            null,
            List.of(),
            null,
            Report.Kind.LATE),
        Map.of(),
        null,
        null,
        null,
        Map.of(),
        null,
        List.of(),
        null,
        false);
  }

  private boolean isRetry(Job job) {
    try {
      for (InboxFile file : job.files()) {
        if (!job.hasStayed(file)
            && seen.find(file).filter(before -> before.outcome() == Outcome.REJECTED).isEmpty()) {
          return false;
        }
      }
      return !job.files().isEmpty();
    } catch (IOException | FailedException cannotTell) {
      return false;
    }
  }

  HistoryEntry ofFailure(Delivery delivery, Throwable error) {
    String places = Failures.namesNoFile(error) ? filesInUse(delivery) : "";
    Problem problem =
        new Problem(
            null,
            "failed",
            secrets.redact(Failures.describe(error) + places),
            secrets.redact(Failures.summarize(error) + places));
    return of(
        delivery,
        Outcome.FAILED,
        new PassRemarks(),
        List.of(new Report.Finding(0, problem)),
        List.of(),
        Map.of());
  }

  private static Report.Counts withNothingLoaded(Report.Counts counts) {
    long good = Math.max(0, counts.read() - counts.rejected());
    return new Report.Counts(
        counts.read(), 0, counts.rejected(), Math.min(counts.filtered(), good));
  }

  /** A failure does not wait for the fingerprint, and a file that cannot be read has none. */
  private @Nullable Fingerprint fingerprint(Delivery delivery, Outcome outcome) {
    Inputs inputs = delivery.inputs();
    if (outcome == Outcome.FAILED
        || inputs.areSeveral()
        || inputs.all().isEmpty()
        || pipeline.effects(TableEffect.class).isEmpty()) {
      return outcome == Outcome.FAILED ? null : inputs.fingerprint.orElse(null);
    }
    try {
      return inputs.all().get(0).bytes.fingerprint().orElse(null);
    } catch (IOException | RejectedException e) {
      return null;
    }
  }

  /** The files that a failed read or write may have been of. */
  private static String filesInUse(Delivery delivery) {
    return " (while writing "
        + Stream.concat(
                delivery.journal().firstTargets().stream(), Stream.of(delivery.scratch().folder()))
            .map(Path::toString)
            .collect(joining(" or "))
        + (delivery.job().files().isEmpty() ? "" : ", or reading " + delivery.job().name())
        + ")";
  }
}
