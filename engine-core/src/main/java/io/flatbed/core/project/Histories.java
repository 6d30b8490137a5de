package io.flatbed.core.project;

import io.flatbed.core.config.Workspace;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.history.HistoryIndex;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.ProjectHistory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The one {@link ProjectHistory}. */
public final class Histories implements ProjectHistory {
  private final Roster roster;
  private final Wiring wiring;
  private final Map<StateFolder, HistoryIndex> indexes = new ConcurrentHashMap<>();

  public Histories(Roster roster, Wiring wiring) {
    this.roster = roster;
    this.wiring = wiring;
  }

  @Override
  public List<Summary> of(String pipeline) throws IOException {
    Optional<Workspace> workspace = workspaceOf(pipeline);
    return workspace.isEmpty() ? List.of() : indexOf(workspace.get()).summaries();
  }

  @Override
  public Optional<Details> find(String pipeline, String delivery) throws IOException {
    Optional<Workspace> workspace = workspaceOf(pipeline);
    Optional<HistoryEntry> found =
        workspace.isEmpty() ? Optional.empty() : indexOf(workspace.get()).find(delivery);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Workspace own = workspace.orElseThrow();
    HistoryEntry entry = found.get();
    return Optional.of(
        new Details(
            indexOf(own).summaryOf(entry),
            entry.report(),
            Optional.ofNullable(entry.submitted()),
            Journal.pending(
                own.state(), entry.report().delivery(), wiring.disk, wiring.storesToLook(own)),
            entry.rejectedVersion().isPresent()));
  }

  private Optional<Workspace> workspaceOf(String pipeline) {
    return roster.lineup().named(pipeline).flatMap(member -> member.workspace);
  }

  private HistoryIndex indexOf(Workspace workspace) {
    return indexes.computeIfAbsent(
        workspace.state(), state -> new HistoryIndex(workspace.identity().name(), state));
  }
}
