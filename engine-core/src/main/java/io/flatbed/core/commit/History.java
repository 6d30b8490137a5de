package io.flatbed.core.commit;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.pipeline.Workspace;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.LineLog;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** A pipeline's past deliveries. Of several lines for one delivery, the last holds. */
public final class History {
  private final LineLog<HistoryEntry> log;
  private final Disk disk;
  private final Warnings warnings;

  @Inject
  public History(Workspace workspace, Disk disk, Warnings warnings) {
    log = new LineLog<>(workspace.state("history.jsonl"), HistoryEntry.class);
    this.disk = disk;
    this.warnings = warnings;
  }

  void add(HistoryEntry entry) throws IOException {
    log.append(entry, disk);
  }

  /** The latest deliveries, oldest first. */
  public List<HistoryEntry> latest(int most) throws IOException {
    TreeMap<String, HistoryEntry> byId = new TreeMap<>();
    log.read(
        "",
        entry -> {
          byId.merge(entry.report().delivery(), entry, History::later);
          if (byId.size() > most) {
            byId.pollFirstEntry();
          }
        },
        this::passOver);
    return List.copyOf(byId.values());
  }

  public Optional<HistoryEntry> find(String delivery) throws IOException {
    List<HistoryEntry> lines = new ArrayList<>();
    log.read("\"delivery\":\"" + delivery + "\"", lines::add, this::passOver);
    return lines.stream()
        .filter(entry -> entry.report().delivery().equals(delivery))
        .reduce(History::later);
  }

  /** News of a doubt may be written late, and never outranks its answer. */
  private static HistoryEntry later(HistoryEntry first, HistoryEntry second) {
    return second.report().outcome() == Outcome.IN_DOUBT ? first : second;
  }

  private void passOver(FailedException damage) {
    warnings.warn(log.file() + " has a damaged line, which is passed over");
  }
}
