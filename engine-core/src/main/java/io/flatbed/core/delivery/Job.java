package io.flatbed.core.delivery;

import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Report;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.ledger.LedgerGate;
import io.flatbed.core.state.StateFolder;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.Submission;
import io.flatbed.engine.Submitted;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is to be delivered. */
public sealed interface Job {
  /** The name under which it is reported, if it has or had a file. */
  @Nullable String name();

  /** The placeholders that it brings. */
  Map<String, String> values();

  /** The files that it reads. */
  default List<InboxFile> files() {
    return List.of();
  }

  /** Whether one of its files has loaded before, and is read again. */
  default boolean hasStayed(InboxFile file) {
    return false;
  }

  default Amendments amendments() {
    return Amendments.NONE;
  }

  /** What it is, if it is handed in as corrections. */
  default Optional<Submission.BadRecords> corrections() {
    return Optional.empty();
  }

  /**
   * Whether it is a few edited records of a reject file. The same file may come again with others
   * edited, so only the record of corrected lines can tell what is a repeat.
   */
  default boolean isPickedFromRejects() {
    return corrections().filter(Submission.BadRecords::onlyEdited).isPresent();
  }

  /** Whether a rejection leaves its file as it was, since someone is at work on it. */
  default boolean staysIfRejected() {
    return false;
  }

  /**
   * One or more files, due or named. It goes by the first.
   *
   * @param stayed those that an earlier delivery has archived a copy of, or left where they are
   */
  record OfFiles(List<InboxFile> files, Set<Path> stayed) implements Job {
    public OfFiles(InboxFile file) {
      this(List.of(file), Set.of());
    }

    @Override
    public boolean hasStayed(InboxFile file) {
      return stayed.contains(file.path());
    }

    @Override
    public String name() {
      return files.get(0).path().toString();
    }

    @Override
    public Map<String, String> values() {
      return files.get(0).values();
    }
  }

  /**
   * What a person has handed in.
   *
   * @param name that of the rejected delivery's file, if it is that file, wherever it lies now
   * @param trial takes what a dry run finds, if that is wanted
   */
  record OfSubmission(
      Submission submission, InboxFile file, String name, Optional<TrialNotes> trial)
      implements Job {
    @Override
    public Map<String, String> values() {
      return file.values();
    }

    @Override
    public List<InboxFile> files() {
      return List.of(file);
    }

    @Override
    public Amendments amendments() {
      return submission.amendments();
    }

    @Override
    public Optional<Submission.BadRecords> corrections() {
      return submission.subject() instanceof Submission.BadRecords records
          ? Optional.of(records)
          : Optional.empty();
    }

    @Override
    public boolean staysIfRejected() {
      return !(submission.subject() instanceof Submission.NewFile && amendments().isEmpty());
    }

    public OfSubmission noting(TrialNotes notes) {
      return new OfSubmission(submission, file, name, Optional.of(notes));
    }

    Submitted forTheHistory() {
      return new Submitted(
          submission.id(),
          submission.by(),
          submission.subject() instanceof Submission.RejectedFile rejected
              ? rejected.delivery()
              : corrections().map(Submission.BadRecords::delivery).orElse(null),
          amendments().renames(),
          amendments().edits().stream()
              .map(
                  edit ->
                      new Submitted.Change(
                          edit.lines().get(0),
                          edit.lines().size(),
                          edit.header(),
                          edit.was(),
                          edit.now()))
              .toList());
    }
  }

  /**
   * What the source kept of an earlier delivery, under that one's name and fingerprint so that it
   * cannot load twice.
   */
  record Replay(HistoryEntry first) implements Job {
    @Override
    public @Nullable String name() {
      return first.report().file();
    }

    @Override
    public Map<String, String> values() {
      return first.values();
    }

    /** What was wrong with that delivery, and can be seen only in its file. */
    List<Problem> standingProblems() {
      return first.report().problems().stream()
          .map(Report.Finding::problem)
          .filter(problem -> problem.code().equals(LedgerGate.LONGER_COPY))
          .toList();
    }
  }

  /** A delivery with no file, in which the name of the pipeline's state stands for the file's. */
  record WithoutFile(StateFolder state) implements Job {
    @Override
    public @Nullable String name() {
      return null;
    }

    @Override
    public Map<String, String> values() {
      String name = FileNames.escape(state.name());
      return Map.of("file.name", name, "file.stem", name, "file.ext", "");
    }
  }
}
