package io.flatbed.core.history;

import com.google.common.collect.Lists;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.state.LineLog;
import io.flatbed.core.state.StateFolder;
import io.flatbed.engine.ProjectHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A summary of each delivery in one history, which follows the file as it grows. */
public final class HistoryIndex {
  private record Line(ProjectHistory.Summary summary, long place) {}

  private final String pipeline;
  private final LineLog<HistoryEntry> log;

  /** By id. */
  private final List<Line> lines = new ArrayList<>();

  private List<ProjectHistory.Summary> summaries = List.of();
  private Optional<FileVersion> read = Optional.empty();
  private String lastLine = "";
  private long lastPlace;
  private long end;

  public HistoryIndex(String pipeline, StateFolder state) {
    this.pipeline = pipeline;
    log = new LineLog<>(state.history(), HistoryEntry.class);
  }

  /** Oldest first. */
  public synchronized List<ProjectHistory.Summary> summaries() throws IOException {
    Optional<FileVersion> now = ReadFiles.versionOf(log.file());
    if (!now.equals(read)) {
      // Retain writes the file anew.
      if (now.isEmpty() || !log.lineAt(lastPlace).equals(lastLine)) {
        lines.clear();
        end = 0;
      }
      end = now.isEmpty() ? 0 : log.forEachLineFrom(end, this::add);
      summaries = lines.stream().map(Line::summary).toList();
      read = now;
    }
    return summaries;
  }

  public synchronized Optional<HistoryEntry> find(String delivery) throws IOException {
    summaries();
    int index = indexOf(delivery);
    return index < 0
        ? Optional.empty()
        : log.parse(log.lineAt(lines.get(index).place()), damage -> {})
            .filter(entry -> entry.report().delivery().equals(delivery));
  }

  public ProjectHistory.Summary summaryOf(HistoryEntry entry) {
    Report report = entry.report();
    String file = entry.fileName();
    String by = entry.submitted() == null ? "" : entry.submitted().by();
    List<String> problems =
        report.problems().stream()
            .map(found -> inWords(found.problem()))
            .distinct()
            .limit(10)
            .toList();
    return new ProjectHistory.Summary(
        pipeline,
        report.delivery(),
        report.time(),
        report.outcome(),
        file,
        report.counts(),
        problems.isEmpty() ? "" : problems.get(0),
        by,
        entry.follows().orElse(""),
        String.join("\n", report.delivery(), file, by, String.join("\n", problems))
            .toLowerCase(Locale.ROOT));
  }

  private static String inWords(Problem problem) {
    return (problem.column() == null ? "" : problem.column() + ": ") + problem.summary();
  }

  /** Of damaged lines, each run warns. */
  private void add(String line, long place) {
    log.parse(line, damage -> {})
        .map(entry -> new Line(summaryOf(entry), place))
        .ifPresent(this::add);
    lastLine = line;
    lastPlace = place;
  }

  private void add(Line line) {
    int index = indexOf(line.summary().delivery());
    if (index < 0) {
      lines.add(-index - 1, line);
    } else if (line.summary().outcome() != Outcome.IN_DOUBT) {
      lines.set(index, line);
    }
  }

  private int indexOf(String delivery) {
    return Collections.binarySearch(
        Lists.transform(lines, line -> line.summary().delivery()), delivery);
  }
}
