package io.flatbed.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.ledger.CorrectedLines;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.IndexedRejects;
import io.flatbed.core.reject.RejectFile;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.engine.BadRecordList;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Reads the reject files of past deliveries, wherever they lie. */
public final class PastRejects {
  private final Pipeline pipeline;
  private final History history;
  private final RunEnvironment environment;
  private final TargetDatabase database;

  @Inject
  PastRejects(
      Pipeline pipeline, History history, RunEnvironment environment, TargetDatabase database) {
    this.pipeline = pipeline;
    this.history = history;
    this.environment = environment;
    this.database = database;
  }

  public void copy(String delivery, int number, OutputStream out) throws IOException {
    copy(history.require(delivery).report(), number, out);
  }

  public BadRecordList index(String delivery, int number, Path copy) throws IOException {
    HistoryEntry entry = history.require(delivery);
    try (OutputStream out = Files.newOutputStream(copy)) {
      copy(entry.report(), number, out);
    }
    return new IndexedRejects(copy, entry.aliases());
  }

  /** Whether some of a copy's lines are still to be corrected. */
  boolean hasUncorrected(Path copy, LongPredicate lines) throws IOException {
    Predicate<ReturnedRejects.Place> isLeftOut =
        isCorrected().or(place -> !lines.test(place.line()));
    return RejectFile.copy(Files.newInputStream(copy), OutputStream.nullOutputStream(), isLeftOut)
        > 0;
  }

  private void copy(Report report, int number, OutputStream out) throws IOException {
    Path file = FileNames.restore(report.rejectFiles().get(number));

    try (environment) {
      Path local =
          environment
              .fetch(file)
              .orElseThrow(
                  () ->
                      new FailedException(
                          "the reject file " + file.getFileName() + " has been moved or deleted"));
      RejectFile.copy(
          new FileInput(file, local, environment.limits().unzippedSize()).openText(UTF_8),
          out,
          isCorrected());
    }
  }

  private Predicate<ReturnedRejects.Place> isCorrected() {
    Map<String, CorrectedLines> corrected = new HashMap<>();
    return place ->
        corrected.computeIfAbsent(place.delivery(), this::correctedOf).contains(place.line());
  }

  private CorrectedLines correctedOf(String origin) {
    try {
      return new CorrectedLines(pipeline.workspace().state(), origin, database);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
