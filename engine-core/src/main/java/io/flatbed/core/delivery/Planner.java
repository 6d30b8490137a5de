package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.Committer;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.support.Digests;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what follows from an outcome: reject file, outputs, archive, history, notices. */
final class Planner {
  private final Pipeline pipeline;
  private final Store store;
  private final History history;
  private final Pass.Factory passes;
  private final Reports reports;
  private final RejectFiles rejectFiles;
  private final SeenFiles seen;
  private final Committer committer;

  @Inject
  Planner(
      Pipeline pipeline,
      Store store,
      History history,
      Pass.Factory passes,
      Reports reports,
      RejectFiles rejectFiles,
      SeenFiles seen,
      Committer committer) {
    this.store = store;
    this.history = history;
    this.passes = passes;
    this.reports = reports;
    this.rejectFiles = rejectFiles;
    this.pipeline = pipeline;
    this.seen = seen;
    this.committer = committer;
  }

  /** The plan for a pass whose sinks hold the good records. */
  Plan loaded(Delivery delivery, PassState pass) throws IOException {
    List<String> outputs = pass.files.outputs();
    noteCorrected(delivery, pass.files);
    Outcome outcome = delivery.bad().count() == 0 ? Outcome.LOADED : Outcome.PARTIAL;
    HistoryEntry entry =
        reports.of(
            delivery,
            outcome,
            pass.remarks,
            delivery.firstProblems(),
            outputs,
            rejectFiles.write(delivery, pass.files, true));
    Transaction transaction = pass.transaction();
    Plan plan =
        plan(delivery, entry, pass.files, transaction == null ? null : transaction.ledger(), true);
    List<LedgerEntry> appended =
        pass.fileLedger.entries().stream().filter(claimed -> !claimed.digest().isEmpty()).toList();
    return appended.isEmpty() || entry.report().counts().loaded() == 0
        ? plan
        : plan.afterPublishing(new Task.RecordAppended(appended));
  }

  /** The plan for a task that has run. */
  Plan done(Delivery delivery, HistoryEntry ended) throws IOException {
    return plan(
        delivery,
        ended,
        new StagedFiles(delivery.journal(), store, delivery.scratch()),
        null,
        true);
  }

  Plan duplicate(Delivery delivery, PassRemarks remarks) throws IOException {
    remarks.counted(Report.Counts.NONE);
    HistoryEntry entry =
        reports.of(delivery, Outcome.DUPLICATE, remarks, List.of(), List.of(), Map.of());
    return plan(
        delivery,
        entry,
        new StagedFiles(delivery.journal(), store, delivery.scratch()),
        null,
        true);
  }

  /** Files that are rejected again for the same problems get no second mail or reject file. */
  Plan rejected(Delivery delivery, PassRemarks remarks, List<Problem> ofTheWhole)
      throws IOException {
    List<Report.Finding> problems =
        Stream.concat(
                ofTheWhole.stream().map(delivery.inputs()::blame),
                delivery.firstProblems().stream())
            .toList();
    Optional<SeenFile> before =
        rejectedBefore(
            delivery,
            reports
                .of(delivery, Outcome.REJECTED, remarks, problems, List.of(), Map.of())
                .report());
    before.ifPresent(
        first -> remarks.note("the same problems were reported in delivery " + first.delivery()));
    StagedFiles files = new StagedFiles(delivery.journal(), store, delivery.scratch());
    Map<PartInput, String> written =
        before.isEmpty()
            ? rejectFiles.write(delivery, files, false)
            : before
                .map(SeenFile::rejectFile)
                .filter(first -> delivery.bad().count() > 0)
                .map(first -> Map.of(firstBadInput(delivery), first))
                .orElse(Map.of());
    return plan(
        delivery,
        reports.of(delivery, Outcome.REJECTED, remarks, problems, List.of(), written),
        files,
        null,
        before.isEmpty());
  }

  private static PartInput firstBadInput(Delivery delivery) {
    return delivery.inputs().holding(delivery.bad().first()).getValue();
  }

  private Optional<SeenFile> rejectedBefore(Delivery delivery, Report now) throws IOException {
    Optional<SeenFile> before = Optional.empty();
    for (InboxFile file : delivery.job().files()) {
      if (!delivery.job().hasStayed(file)) {
        before = seen.find(file).filter(found -> found.outcome() == Outcome.REJECTED);
        if (before.isEmpty() || !hadSameProblems(before.get(), now)) {
          return Optional.empty();
        }
      }
    }
    return before;
  }

  private void noteCorrected(Delivery delivery, StagedFiles files) throws IOException {
    for (Map.Entry<Long, PartInput> input : delivery.inputs().begun().entrySet()) {
      if (input.getValue().corrections) {
        try (Pass again = passes.begin(delivery, new PassRemarks())) {
          Reading reading = again.reading(input.getValue());
          ReturnedRejects returned = (ReturnedRejects) reading.reader().part();
          reading.corrections.orElseThrow().note(returned, input.getKey(), files);
        }
      }
    }
  }

  /**
   * Where it is no news, a file stays known by the delivery that first had these problems. One that
   * stayed from before is left as it is.
   */
  private Plan plan(
      Delivery delivery,
      HistoryEntry ended,
      StagedFiles files,
      @Nullable LedgerAddress ledger,
      boolean isNews)
      throws IOException {
    Report report = ended.report();
    boolean stays = report.outcome() == Outcome.REJECTED && delivery.job().staysIfRejected();
    List<InboxFile> fresh =
        delivery.job().files().stream()
            .filter(file -> !stays && !delivery.job().hasStayed(file))
            .toList();
    List<Task.ArchiveInput> moves = moves(delivery, fresh, report.outcome());
    List<Task> tasks = new ArrayList<>(List.of(files.seal()));
    tasks.addAll(moves);
    for (InboxFile file : isNews ? fresh : List.<InboxFile>of()) {
      tasks.add(
          new Task.RememberInput(
              new SeenFile(
                  file.path(),
                  file.version(),
                  delivery.id(),
                  report.outcome(),
                  signature(report),
                  report.rejectFile(),
                  report.database())));
    }
    for (InboxFile file : delivery.job().files()) {
      if (file.path() instanceof RemotePath
          && (moves.isEmpty() || delivery.job().hasStayed(file))) {
        tasks.add(
            new Task.ReleaseInput(
                file.path(), file.version(), report.outcome() == Outcome.REJECTED));
      }
    }
    tasks.addAll(committer.closingTasks(ended, isNews));
    for (InboxFile file : delivery.job().files()) {
      if (!store.holds(file.stored())) {
        throw new FailedException(
            file.path()
                + " changed while it was read; it loads on a later run, once it is complete");
      }
    }
    Optional<Path> place =
        stays
            ? Optional.of(delivery.job().files().get(0).path())
            : moves.stream().findFirst().map(Task.ArchiveInput::target);
    return new Plan(place.map(ended::archivedAt).orElse(ended), ledger, tasks);
  }

  private List<Task.ArchiveInput> moves(Delivery delivery, List<InboxFile> files, Outcome outcome) {
    Template folder =
        outcome == Outcome.REJECTED ? pipeline.files().quarantine() : pipeline.files().archive();
    if (folder == null) {
      return List.of();
    }
    boolean copy = pipeline.files().archiveCopy() && outcome != Outcome.REJECTED;
    Set<Path> taken = new HashSet<>();
    return files.stream()
        .map(
            file ->
                new Task.ArchiveInput(
                    file.path(),
                    file.version(),
                    FileNames.freeAmong(
                        destination(delivery, folder, file), store::freeName, taken),
                    file.marker(),
                    copy))
        .toList();
  }

  /**
   * A path that names a folder, by a last slash or by having no extension or placeholder, keeps the
   * file's name.
   */
  private Path destination(Delivery delivery, Template template, InboxFile file) {
    Map<String, String> values = delivery.values().data();
    if (delivery.job().files().size() > 1) {
      values.putAll(file.values());
    }
    Path path = delivery.values().with(values).path(template, Map.of());
    boolean isFolder =
        template.toString().matches("(?s)(.*[/\\\\])?[^./\\\\$]*") || store.isFolder(path);
    return isFolder ? FileNames.inside(path, file.path()) : path;
  }

  /** A signature of format 1 is of the problems' words, so its history is asked. */
  private boolean hadSameProblems(SeenFile before, Report now) throws IOException {
    return before.problems().equals(signature(now))
        || history
            .find(before.delivery())
            .filter(then -> signature(then.report()).equals(signature(now)))
            .isPresent();
  }

  private static String signature(Report report) {
    return Digests.of(
        Stream.concat(
                Stream.of(Long.toString(report.counts().rejected())),
                report.problems().stream()
                    .map(
                        found ->
                            requireNonNullElse(found.input(), "")
                                + found.line()
                                + " "
                                + found.problem().column()
                                + " "
                                + found.problem().code()))
            .toArray(String[]::new));
  }
}
