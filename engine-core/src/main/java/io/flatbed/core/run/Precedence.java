package io.flatbed.core.run;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.DeliveryIds;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Keeps what is handed in from undoing, or repeating, a file that has come by another way. */
final class Precedence {
  private final Pipeline pipeline;
  private final History history;
  private final Inbox inbox;
  private final Standings standings;

  @Inject
  Precedence(Pipeline pipeline, History history, Inbox inbox, Standings standings) {
    this.pipeline = pipeline;
    this.history = history;
    this.inbox = inbox;
    this.standings = standings;
  }

  /**
   * A file of the inbox that came before a new one, and would overwrite its rows if it loaded after
   * it.
   */
  Optional<Path> waitingBefore(InboxFile upload) throws IOException {
    for (InboxFile file :
        pipeline.overwritesRows() && pipeline.files().path() != null
            ? inbox.list()
            : List.<InboxFile>of()) {
      if (file.version().modified() <= upload.version().modified()
          && areOfOneSender(file.values(), upload.values())
          && standings.standing(file, false) == Standings.Standing.NEW) {
        return Optional.of(file.path());
      }
    }
    return Optional.empty();
  }

  /** Refuses a new file if one that came after it has overwritten rows. */
  void refuseOvertaken(InboxFile upload) throws IOException {
    long came = upload.version().modified();
    if (pipeline.overwritesRows()) {
      refuse(
          history.newestAfter(
              DeliveryIds.before(Instant.EPOCH.plus(came, ChronoUnit.MICROS)),
              later ->
                  later.report().outcome().isCommitted()
                      && later.follows().isEmpty()
                      && areOfOneSender(later.values(), upload.values())
                      && (later.stamp() == null || later.stamp().modified() > came)));
    }
  }

  /**
   * Refuses a rejected file that its sender may have sent again since, with other corrections or
   * other rows.
   */
  void refuseOvertaken(HistoryEntry rejected) throws IOException {
    refuse(
        history.newestRecordedAfter(
            rejected.report().delivery(),
            later -> {
              boolean isNamesake = later.fileName().equals(rejected.fileName());
              return later.report().outcome().isCommitted()
                  ? isNamesake
                      || (pipeline.overwritesRows()
                          && areOfOneSender(later.values(), rejected.values()))
                  : isNamesake
                      && later.rejectedVersion().isPresent()
                      && !Objects.equals(later.stamp(), rejected.stamp());
            }));
  }

  private void refuse(Optional<HistoryEntry> later) {
    if (later.isPresent()) {
      Report report = later.get().report();
      throw new PipelineException(
          "%s has %s since (delivery %s), and this file could %s; if its rows are still wanted, upload it anew"
              .formatted(
                  later.get().fileName(),
                  report.outcome().isCommitted() ? "loaded" : "come",
                  report.delivery(),
                  !report.outcome().isCommitted()
                      ? "be an older version of it"
                      : pipeline.overwritesRows() ? "undo that" : "hold the same records"));
    }
  }

  private boolean areOfOneSender(Map<String, String> one, Map<String, String> other) {
    return pipeline.senderOf(one).equals(pipeline.senderOf(other));
  }
}
