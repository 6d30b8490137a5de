package io.flatbed.core.commit;

import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.history.AppendLog;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.history.KeptFiles;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.input.FileInput;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.journal.Task;
import io.flatbed.core.reject.KeptRejects;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Carries out the tasks of a delivery whose outcome is settled. */
final class FollowUp {
  private final Pipeline pipeline;
  private final Environment environment;
  private final Store store;
  private final Inbox inbox;
  private final SeenFiles seen;
  private final History history;
  private final AppendLog appended;

  private final Watchdog watchdog;
  private final Notices notices;
  private final KeptFiles kept;
  private final Warnings warnings;

  @Inject
  FollowUp(
      Pipeline pipeline,
      Environment environment,
      Inbox inbox,
      SeenFiles seen,
      History history,
      AppendLog appended,
      Store store,
      Watchdog watchdog,
      Notices notices,
      KeptFiles kept,
      Warnings warnings) {
    this.notices = notices;
    this.kept = kept;
    this.watchdog = watchdog;
    this.pipeline = pipeline;
    this.environment = environment;
    this.inbox = inbox;
    this.seen = seen;
    this.history = history;
    this.appended = appended;
    this.store = store;
    this.warnings = warnings;
  }

  void perform(Task task, HistoryEntry entry, JournalEntry journal) throws IOException {
    task.performBy(new OfDelivery(entry, journal));
  }

  private final class OfDelivery implements Task.Performer {
    private final HistoryEntry entry;
    private final JournalEntry journal;
    private final String delivery;

    OfDelivery(HistoryEntry entry, JournalEntry journal) {
      this.entry = entry;
      this.journal = journal;
      delivery = entry.report().delivery();
    }

    @Override
    public void publish(Task.Publish task) throws IOException {
      List<StagedFile> files = task.files().stream().map(Task.Output::asStagedFile).toList();
      List<Path> published = store.publish(files, task.obsolete(), journal.isInherited());
      for (int index = 0; index < files.size(); index++) {
        neverPickUp(published.get(index));
        if (files.get(index).ifTaken() == StagedFile.IfTaken.COUNT) {
          kept.note(published.get(index));
        }
      }
    }

    @Override
    public void recordAppended(Task.RecordAppended task) throws IOException {
      appended.add(task.entries());
    }

    @Override
    public void archiveInput(Task.ArchiveInput task) throws IOException {
      StoredFile input = new StoredFile(task.file(), task.version());
      Optional<Path> marker =
          Optional.ofNullable(task.copy() ? null : task.marker())
              .map(name -> store.freeName(FileNames.inside(Disk.parent(task.target()), name)));
      Optional<Path> archived =
          task.copy()
              ? store.copy(input, task.target(), journal.tokenFor(task))
              : store.move(
                  input,
                  task.target(),
                  task.marker(),
                  journal.tokenFor(task),
                  journal.isInherited());
      if (!task.copy()) {
        seen.forget(task.file());
      }
      if (archived.isPresent()) {
        neverPickUp(archived.get());
        // A quarantined file has not loaded, and may be the only copy.
        if (entry.report().outcome() != Outcome.REJECTED) {
          kept.note(archived.get());
          marker.ifPresent(kept::note);
        }
      } else {
        warnings.warn(
            task.file() + " was replaced or removed after it was read, and so was not moved");
      }
    }

    @Override
    public void rememberInput(Task.RememberInput task) throws IOException {
      SeenFile input = task.seen();
      if (input.outcome().isCommitted() && pipeline.overwritesRows()) {
        seen.noteLoad(input.delivery(), pipeline.senderOf(entry.values()));
      }
      if (!journal.hasMoved(input.file())
          && inbox.covers(input.file())
          && store.holds(new StoredFile(input.file(), input.version()))) {
        seen.remember(input);
      }
    }

    @Override
    public void releaseInput(Task.ReleaseInput task) throws IOException {
      store.release(new StoredFile(task.file(), task.version()), task.rejected());
    }

    @Override
    public void releaseSource(Task.ReleaseSource task) throws IOException {
      for (Part part : pipeline.parts()) {
        watchdog.guard(
            part.source(),
            () -> part.source().step().settled(delivery, task.outcome(), environment));
      }
    }

    @Override
    public void recordHistory() throws IOException {
      history.add(entry);
    }

    @Override
    public void keepRejects() throws IOException {
      if (pipeline.rejectKeeper().isEmpty()) {
        warnings.warn(
            "the bad records of delivery "
                + delivery
                + " were still to go to rejects.table, which the pipeline no longer has");
        return;
      }
      ConfiguredStep<RejectKeeper> keeper = pipeline.rejectKeeper().get();
      try (RecordReader records = new KeptRejects(entry.report(), this::open)) {
        watchdog.guard(keeper, () -> keeper.step().keep(delivery, records, environment));
      }
    }

    private Input open(Path rejectFile) throws IOException {
      Path local =
          environment
              .fetch(rejectFile)
              .orElseThrow(
                  () ->
                      new FailedException(
                          rejectFile
                              + " is gone; put it back, or take rejects.table out for one run"));
      return new FileInput(rejectFile, local, pipeline.workspace().limits().unzippedSize());
    }

    @Override
    public void notify(Task.Notify task) throws IOException {
      notices.send(task, entry);
    }

    private void neverPickUp(Path own) throws IOException {
      Optional<StoredFile> listed = inbox.covers(own) ? store.find(own) : Optional.empty();
      if (listed.isPresent()) {
        seen.remember(SeenFile.ofOwnOutput(listed.get(), delivery));
      }
    }
  }
}
