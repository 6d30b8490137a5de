package io.flatbed.core.project;

import io.flatbed.api.option.Template;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.history.History;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.run.Backlog;
import io.flatbed.core.run.Lateness;
import io.flatbed.core.run.Peers;
import io.flatbed.core.run.Timetable;
import io.flatbed.core.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at one pipeline's state and inbox, without its lock. It is safe for any thread. */
final class Lookout {
  private static final Set<Outcome> LOADS = Set.of(Outcome.LOADED, Outcome.PARTIAL);

  final Timetable timetable;
  private final Workspace workspace;
  private final History history;
  private final Wiring wiring;
  private @Nullable Backlog backlog;
  private Optional<FileVersion> historyAtLatestLoad = Optional.empty();
  private String latestLoad = "";

  Lookout(Workspace workspace, Wiring wiring) {
    this.workspace = workspace;
    this.wiring = wiring;
    history = wiring.history(workspace);
    timetable = new Timetable(workspace.state(), wiring.disk);
  }

  /** Its newest delivery, leaving out retries, and a failure that it has got over. */
  Optional<Report> newest() throws IOException {
    Optional<Report> newest = history.newest();
    return newest.filter(last -> last.outcome() == Outcome.FAILED).isPresent()
            && newest.map(Report::delivery).equals(timetable.get(Timetable.Note.OVERCOME))
        ? history.newestOfAFile()
        : newest;
  }

  Optional<Lateness> lateness(Pipeline pipeline) throws IOException {
    return Lateness.of(pipeline, history, wiring.clock());
  }

  /** A watch asks at each poll, so the history is read only when it has changed. */
  synchronized String latestLoad() throws IOException {
    Optional<FileVersion> now = ReadFiles.versionOf(workspace.state().history());
    if (!now.equals(historyAtLatestLoad)) {
      latestLoad = history.newest(LOADS).map(Report::delivery).orElse("");
      historyAtLatestLoad = now;
    }
    return latestLoad;
  }

  Journal.Left left() throws IOException {
    return Journal.left(workspace.state());
  }

  /** Most inboxes are empty, which is quickly seen. */
  Optional<Path> firstNewFile(Pipeline pipeline, Peers peers) throws IOException {
    Template inbox = pipeline.files().inbox();
    if (inbox == null
        || (!(workspace.fixedFolder(inbox) instanceof RemotePath)
            && new Inbox(pipeline, wiring.clock(), wiring.storesToLook(workspace)).isEmpty())) {
      return Optional.empty();
    }
    return backlog(pipeline, peers).firstNew();
  }

  synchronized Backlog backlog(Pipeline pipeline, Peers peers) throws IOException {
    backlog = backlog != null ? backlog : wiring.makeToLook(Backlog.class, pipeline, peers);
    return backlog;
  }

  synchronized void disconnect() {
    if (backlog != null) {
      backlog.close();
    }
  }
}
