package io.flatbed.core.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.FilesOptions;
import io.flatbed.core.delivery.Job;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.reject.Edits;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.Result;
import io.flatbed.engine.Submission;
import io.flatbed.engine.Submitted;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Makes jobs of what people hand in or ask for again. The caller holds the pipeline's lock, and has
 * recovered.
 */
final class Submissions {
  private final Precedence precedence;
  private final PastRejects rejects;
  private final Timetable timetable;
  private final History history;
  private final Journal journal;
  private final Inbox inbox;
  private final Store store;

  @Inject
  Submissions(
      Precedence precedence,
      PastRejects rejects,
      Timetable timetable,
      History history,
      Journal journal,
      Inbox inbox,
      Store store) {
    this.precedence = precedence;
    this.rejects = rejects;
    this.timetable = timetable;
    this.history = history;
    this.journal = journal;
    this.inbox = inbox;
    this.store = store;
  }

  /**
   * How it ended before, unless that changed nothing. The journal may have what the history is yet
   * to get.
   */
  Optional<Result> earlierResult(Submission submission) throws IOException {
    List<HistoryEntry> ended = new ArrayList<>(history.ofSubmission(submission.id()));
    for (String id : journal.ids()) {
      journal
          .read(id)
          .plan()
          .map(Plan::entry)
          .filter(
              entry -> entry.submitted() != null && entry.submitted().id().equals(submission.id()))
          .ifPresent(ended::add);
    }
    return ended.stream()
        .map(HistoryEntry::report)
        .filter(report -> !report.outcome().isFailure())
        .findFirst()
        .map(report -> new Result(report, List.of()));
  }

  /** Why it cannot load just now, as what follows the pipeline's name. */
  Optional<String> reasonToWait(Submission submission) throws IOException {
    if (timetable.isPaused()) {
      return Optional.of("is paused");
    }
    return submission.subject() instanceof Submission.NewFile upload
        ? precedence
            .waitingBefore(upload(upload))
            .map(file -> "is yet to load " + file.getFileName() + ", which came first")
        : Optional.empty();
  }

  Job replay(String delivery) throws IOException {
    HistoryEntry first = history.require(delivery);
    Submitted submitted = first.submitted();
    if (submitted != null && !(submitted.renames().isEmpty() && submitted.changes().isEmpty())) {
      throw new PipelineException(
          "delivery "
              + delivery
              + " was mended by "
              + submitted.by()
              + ", and what is staged lacks those changes; send a corrected file");
    }
    return new Job.Replay(first);
  }

  Job.OfSubmission jobFor(Submission submission) throws IOException {
    if (submission.subject() instanceof Submission.RejectedFile rejected) {
      HistoryEntry first = history.require(rejected.delivery());
      precedence.refuseOvertaken(first);
      return new Job.OfSubmission(
          submission, fileOf(first), requireNonNull(first.report().file()), Optional.empty());
    }
    InboxFile file;
    if (submission.subject() instanceof Submission.BadRecords records) {
      file = corrections(records);
      if (records.onlyEdited()) {
        refuseCorrected(records, submission.amendments());
      }
    } else {
      file = upload((Submission.NewFile) submission.subject());
      precedence.refuseOvertaken(file);
    }
    return new Job.OfSubmission(submission, file, file.path().toString(), Optional.empty());
  }

  private InboxFile upload(Submission.NewFile upload) throws IOException {
    inbox.requireFitting(upload.file().getFileName().toString());
    InboxFile named = inbox.named(upload.file());
    return new InboxFile(named.stored(), named.values(), null, false);
  }

  /** With nothing left to send, it is to be no delivery. */
  private void refuseCorrected(Submission.BadRecords records, Amendments amendments)
      throws IOException {
    Edits edits = new Edits(amendments, 0);
    if (!edits.isEmpty() && !rejects.hasUncorrected(records.file(), edits::touch)) {
      throw new PipelineException(
          "all the records that were changed here have been corrected meanwhile; discard this, and"
              + " look at the delivery again");
    }
  }

  /** They go by a name of their own, with the groups of the first's. */
  private InboxFile corrections(Submission.BadRecords records) throws IOException {
    Path path = records.file().toAbsolutePath();
    Map<String, String> values = new TreeMap<>(valuesOfName(history.require(records.delivery())));
    values.putAll(FilesOptions.partsOf(path.getFileName().toString()));
    return new InboxFile(
        store.find(path).orElseThrow(() -> new PipelineException(path + ": no such file")),
        values,
        null,
        false);
  }

  /** A copy to another disk or store may not have kept the file's time. */
  private InboxFile fileOf(HistoryEntry rejected) throws IOException {
    FileVersion version =
        rejected
            .rejectedVersion()
            .orElseThrow(
                () ->
                    new PipelineException(
                        "only a rejected delivery of one file can be sent again from here; upload"
                            + " the file"));
    Path first = FileNames.restore(requireNonNull(rejected.report().file()));
    Path place = rejected.archive() == null ? first : FileNames.restore(rejected.archive());
    boolean wasCopied =
        !place.equals(first) && (place instanceof RemotePath || first instanceof RemotePath);
    StoredFile file =
        store
            .find(place)
            .filter(
                found ->
                    wasCopied
                        ? found.version().size() == version.size()
                        : found.version().equals(version))
            .orElseThrow(
                () ->
                    new PipelineException(
                        "the file is no longer as it was at " + place + "; upload it again"));
    return new InboxFile(
        file,
        valuesOfName(rejected),
        inbox.listed(place).map(InboxFile::marker).orElse(null),
        false);
  }

  private static Map<String, String> valuesOfName(HistoryEntry entry) {
    return Maps.filterKeys(entry.values(), name -> name.startsWith("file."));
  }
}
