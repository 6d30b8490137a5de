package io.flatbed.core.commit;

import io.flatbed.core.pipeline.Workspace;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.LineLog;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A pipeline's past deliveries. Of several lines for one delivery, the last holds. */
public final class History {
  private final LineLog<HistoryEntry> log;

  @Inject
  public History(Workspace workspace) {
    log = new LineLog<>(workspace.state("history.jsonl"), HistoryEntry.class);
  }

  void add(HistoryEntry entry) throws IOException {
    Disk.privateFolder(Disk.parent(log.file()));
    log.append(entry);
  }

  /** The latest deliveries, oldest first. */
  public List<HistoryEntry> latest(int most) throws IOException {
    TreeMap<String, HistoryEntry> byId = new TreeMap<>();
    log.read(
        "",
        entry -> {
          byId.put(entry.report().delivery(), entry);
          if (byId.size() > most) {
            byId.pollFirstEntry();
          }
        });
    return List.copyOf(byId.values());
  }

  public Optional<HistoryEntry> find(String delivery) throws IOException {
    Map<String, HistoryEntry> byId = new HashMap<>();
    log.read(
        delivery,
        entry ->
            byId.compute(
                entry.report().delivery(), (id, old) -> id.equals(delivery) ? entry : null));
    return Optional.ofNullable(byId.get(delivery));
  }
}
