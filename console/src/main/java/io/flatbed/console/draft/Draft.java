package io.flatbed.console.draft;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Result;
import io.flatbed.engine.Submission;
import io.flatbed.engine.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A file that one person is handing in or mending, with their changes so far. It is safe for any
 * thread.
 */
public final class Draft {
  /** What it is made of. */
  public enum Kind {
    UPLOAD,
    /** The whole file of a rejected delivery. */
    REJECTED_FILE,
    /** A partial delivery's, of which only those that are edited go. */
    BAD_RECORDS,
    /** A reject file that has been corrected elsewhere. */
    RETURNED_RECORDS
  }

  public enum Stage {
    OPEN,
    /** It is to load, even after a restart. */
    SUBMITTED,
    DONE
  }

  /** A dry run of the draft as it was at one revision, when it had so many edits. */
  public record Check(Trial trial, int revision, int edits) {}

  /**
   * A draft at one moment.
   *
   * @param isChecking whether a dry run is under way
   * @param remark why the latest dry run or load came to nothing, or empty
   */
  public record State(
      Stage stage,
      Amendments amendments,
      int revision,
      Optional<Check> check,
      boolean isChecking,
      String remark,
      String delivery) {
    /** The latest dry run, if nothing has changed since. */
    public Optional<Report> verdict() {
      return check
          .filter(done -> done.revision() == revision && !isChecking)
          .map(done -> done.trial().report());
    }

    public boolean isReady() {
      return stage == Stage.OPEN
          && verdict()
              .filter(
                  report ->
                      report.outcome() == Outcome.LOADED
                          || (report.outcome() == Outcome.PARTIAL
                              && report.counts().read() > report.counts().rejected()))
              .isPresent();
    }

    /** The edits that the latest dry run has not seen. */
    public List<Amendments.Edit> unchecked() {
      return amendments
          .edits()
          .subList(check.map(Check::edits).orElse(0), amendments.edits().size());
    }
  }

  final DraftFolder folder;
  final DraftFolder.Origin origin;
  private DraftFolder.Progress progress;
  private List<Amendments.Edit> edits;
  private Optional<Check> check = Optional.empty();
  private boolean isChecking;
  private String remark = "";

  Draft(DraftFolder folder, DraftFolder.Origin origin, DraftFolder.Progress progress)
      throws IOException {
    this.folder = folder;
    this.origin = origin;
    this.progress = progress;
    edits = new ArrayList<>();
    for (int number = 0; number < progress.edits(); number++) {
      edits.add(folder.readEdit(number));
    }
  }

  public String id() {
    return folder.path().getFileName().toString();
  }

  public String feed() {
    return origin.feed();
  }

  public String by() {
    return origin.by();
  }

  public Kind kind() {
    return origin.kind();
  }

  public String name() {
    return origin.name();
  }

  /** The id of the delivery that it mends, or an empty one. */
  public String mends() {
    return origin.mends();
  }

  public synchronized boolean isSubmitted() {
    return progress.stage() == Stage.SUBMITTED;
  }

  public synchronized Instant changed() {
    return Instant.ofEpochMilli(progress.changed());
  }

  public synchronized State state() {
    return new State(
        progress.stage(),
        new Amendments(progress.renames(), edits),
        progress.revision(),
        check,
        isChecking,
        remark,
        progress.delivery());
  }

  /** Waits for at most so long until its state passes a test, and gives that state. */
  public synchronized State await(Predicate<State> isReached, Duration longest)
      throws InterruptedException {
    Stopwatch waited = Stopwatch.createStarted();
    for (long left;
        !isReached.test(state()) && (left = longest.minus(waited.elapsed()).toMillis()) > 0; ) {
      wait(left);
    }
    return state();
  }

  /** Edits go by the places of cells, which other headers would shift. */
  public synchronized void rename(int revision, List<Amendments.Rename> renames)
      throws IOException {
    requireOpenAt(revision);
    amend(renames, List.of());
    check = Optional.empty();
  }

  /**
   * Changes a cell of a bad record.
   *
   * @param alike whether to change it in all that have the same problem with the same value
   */
  public synchronized Amendments.Edit edit(
      int revision, int input, int number, int cell, String value, boolean alike)
      throws IOException {
    requireOpenAt(revision);
    BadRecordList list =
        check
            .map(done -> done.trial().badRecords().get(input))
            .filter(found -> number < found.size())
            .orElseThrow(Draft::outdated);
    BadRecordList.BadRecord record = list.get(number);
    if (cell >= record.cells().size()) {
      throw outdated();
    }
    List<Amendments.Edit> ofTheCell =
        state().unchecked().stream()
            .filter(edit -> edit.input() == input && edit.cell() == cell)
            .toList();
    Optional<String> edited = valueAfter(ofTheCell, record.line());
    List<Long> lines =
        alike && edited.isEmpty()
            ? Longs.asList(
                list.linesLike(record, cell).stream()
                    .filter(line -> valueAfter(ofTheCell, line).isEmpty())
                    .mapToLong(Long::longValue)
                    .sorted()
                    .toArray())
            : List.of(record.line());
    String was = edited.orElse(record.cells().get(cell));
    Amendments.Edit edit =
        new Amendments.Edit(
            input,
            lines,
            cell,
            cell < list.headers().size() ? list.headers().get(cell) : "(one too many)",
            was,
            // A browser sends each line break as CRLF.
            was.contains("\r") ? value : value.replace("\r\n", "\n"));
    Amendments all =
        new Amendments(progress.renames(), Stream.concat(edits.stream(), Stream.of(edit)).toList());
    folder.writeEdit(edits.size(), edit);
    amend(all.renames(), all.edits());
    return edit;
  }

  /** What the last of some edits to one cell has put on a line. */
  public static Optional<String> valueAfter(List<Amendments.Edit> edits, long line) {
    for (Amendments.Edit edit : Lists.reverse(edits)) {
      if (Collections.binarySearch(edit.lines(), line) >= 0) {
        return Optional.of(edit.now());
      }
    }
    return Optional.empty();
  }

  /** Takes back the latest edit. */
  public synchronized void undo(int revision) throws IOException {
    requireOpenAt(revision);
    amend(progress.renames(), List.copyOf(edits.subList(0, Math.max(0, edits.size() - 1))));
    check = check.filter(done -> done.edits() <= edits.size());
  }

  synchronized Submission submission() {
    Path file = folder.file(origin.name());
    Submission.Subject subject =
        switch (origin.kind()) {
          case UPLOAD -> new Submission.NewFile(file);
          case REJECTED_FILE -> new Submission.RejectedFile(origin.mends());
          case BAD_RECORDS -> new Submission.BadRecords(origin.mends(), file, true);
          case RETURNED_RECORDS -> new Submission.BadRecords(origin.mends(), file, false);
        };
    return new Submission(
        id() + "-" + progress.attempt(), origin.by(), subject, state().amendments());
  }

  /** Until the dry run has ended, nothing can be changed. */
  synchronized void beginCheck() {
    requireOpenAt(progress.revision());
    isChecking = true;
    remark = "";
  }

  /** The records have other numbers now, so a page from before is outdated. */
  synchronized void checked(Trial trial) throws IOException {
    amend(progress.renames(), edits);
    check = Optional.of(new Check(trial, progress.revision(), edits.size()));
    endCheck("");
  }

  synchronized void endCheck(String why) {
    isChecking = false;
    say(why);
  }

  synchronized void submit(int revision) throws IOException {
    requireOpenAt(revision);
    moveTo(Stage.SUBMITTED, progress.attempt(), progress.delivery());
    say("");
  }

  /** It goes back to its owner, with no outcome. */
  synchronized void reopen(String why) throws IOException {
    moveTo(Stage.OPEN, progress.attempt(), progress.delivery());
    check = Optional.empty();
    say(why);
  }

  /** A rejection leaves someone's work on it for another try. */
  synchronized void delivered(Result result) throws IOException {
    Report report = result.report();
    if (report.outcome() == Outcome.REJECTED
        && (origin.kind() != Kind.UPLOAD || !state().amendments().isEmpty())) {
      moveTo(Stage.OPEN, progress.attempt() + 1, report.delivery());
      check = Optional.empty();
      say("it was rejected after all, and nothing was loaded; check again to see why");
      return;
    }
    edits = List.of();
    check = Optional.empty();
    moveTo(Stage.DONE, progress.attempt(), report.delivery());
    say("");
  }

  synchronized void say(String why) {
    remark = why;
    notifyAll();
  }

  synchronized void requireOpenAt(int revision) {
    if (progress.stage() != Stage.OPEN) {
      throw new PipelineException(
          "this file has been submitted already, and so cannot be changed or sent again");
    } else if (isChecking) {
      throw new PipelineException("this file is being checked; wait for that to end");
    } else if (revision != progress.revision()) {
      throw outdated();
    }
  }

  private static PipelineException outdated() {
    return new PipelineException(
        "this file has changed since the page was shown; go back, and reload it");
  }

  private void amend(List<Amendments.Rename> renames, List<Amendments.Edit> all)
      throws IOException {
    store(
        new DraftFolder.Progress(
            progress.stage(),
            renames,
            all.size(),
            progress.revision() + 1,
            progress.attempt(),
            progress.delivery(),
            System.currentTimeMillis()));
    edits = all;
  }

  private void moveTo(Stage stage, int attempt, String delivery) throws IOException {
    store(
        new DraftFolder.Progress(
            stage,
            progress.renames(),
            edits.size(),
            progress.revision(),
            attempt,
            delivery,
            System.currentTimeMillis()));
  }

  private void store(DraftFolder.Progress next) throws IOException {
    folder.write(origin, next);
    progress = next;
  }
}
