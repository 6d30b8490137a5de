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
import io.flatbed.engine.BadRecordList;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the reject files of past deliveries, wherever they lie. It is made for a dry run. */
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
    return new IndexedRejects(
        copy, entry.mending() == null ? List.of() : entry.mending().aliases());
  }

  private void copy(Report report, int number, OutputStream out) throws IOException {
    Path file = FileNames.restore(report.rejectFiles().get(number));
    Map<String, CorrectedLines> corrected = new HashMap<>();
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
          place ->
              corrected
                  .computeIfAbsent(place.delivery(), this::correctedOf)
                  .contains(place.line()));
    }
  }

  private CorrectedLines correctedOf(String origin) {
    try {
      return new CorrectedLines(pipeline.workspace().state(), origin, database);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
