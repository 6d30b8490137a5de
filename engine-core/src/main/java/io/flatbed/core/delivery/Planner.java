package io.flatbed.core.delivery;

import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.OutputFiles;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.Committer;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.inbox.SeenFile;
import io.flatbed.core.inbox.SeenFiles;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.reject.RejectFile;
import io.flatbed.core.support.Digests;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what follows from an outcome: reject file, outputs, archive, history, notices. */
final class Planner {
  private final Pipeline pipeline;
  private final Store store;
  private final History history;
  private final Pass.Factory passes;
  private final Reports reports;
  private final SeenFiles seen;
  private final Committer committer;

  @Inject
  Planner(
      Pipeline pipeline,
      Store store,
      History history,
      Pass.Factory passes,
      Reports reports,
      SeenFiles seen,
      Committer committer) {
    this.store = store;
    this.history = history;
    this.passes = passes;
    this.reports = reports;
    this.pipeline = pipeline;
    this.seen = seen;
    this.committer = committer;
  }

  /** The plan for a pass whose sinks hold the good records. */
  Plan loaded(Delivery delivery, Pass ready) throws IOException {
    PassContext pass = ready.context;
    List<String> outputs = pass.files.outputs();
    if (ready.readsCorrections()) {
      try (Pass again = passes.begin(delivery, new PassRemarks())) {
        again.noteCorrected(pass.files);
      }
    }
    Outcome outcome = delivery.bad().count() == 0 ? Outcome.LOADED : Outcome.PARTIAL;
    String rejectFile = writeRejectFile(delivery, pass.files, true);
    HistoryEntry entry =
        reports.of(
            delivery, outcome, pass.remarks, delivery.bad().firstProblems(), outputs, rejectFile);
    Transaction transaction = pass.transaction();
    return plan(
        delivery, entry, pass.files, transaction == null ? null : transaction.ledger(), true);
  }

  Plan duplicate(Delivery delivery, PassRemarks remarks) throws IOException {
    remarks.counted(Report.Counts.NONE);
    HistoryEntry entry =
        reports.of(delivery, Outcome.DUPLICATE, remarks, List.of(), List.of(), null);
    return plan(delivery, entry, new StagedFiles(delivery.journal(), store), null, true);
  }

  /** A file that is rejected again for the same problems gets no second mail or reject file. */
  Plan rejected(Delivery delivery, PassRemarks remarks, List<Problem> ofTheWhole)
      throws IOException {
    List<Report.Finding> problems =
        Stream.concat(
                ofTheWhole.stream().map(problem -> new Report.Finding(0, problem)),
                delivery.bad().firstProblems().stream())
            .toList();
    HistoryEntry bare = reports.of(delivery, Outcome.REJECTED, remarks, problems, List.of(), null);
    InboxFile inboxFile = delivery.job().file().orElse(null);
    Optional<SeenFile> before =
        (inboxFile == null ? Optional.<SeenFile>empty() : seen.find(inboxFile))
            .filter(seenFile -> seenFile.outcome() == Outcome.REJECTED);
    if (before.isPresent() && !hadSameProblems(before.get(), bare.report())) {
      before = Optional.empty();
    }
    before.ifPresent(
        first -> remarks.note("the same problems were reported in delivery " + first.delivery()));
    StagedFiles files = new StagedFiles(delivery.journal(), store);
    String rejectFile =
        before.isPresent() ? before.get().rejectFile() : writeRejectFile(delivery, files, false);
    HistoryEntry entry =
        reports.of(delivery, Outcome.REJECTED, remarks, problems, List.of(), rejectFile);
    return plan(delivery, entry, files, null, before.isEmpty());
  }

  /** Where it is no news, the file stays known by the delivery that first had these problems. */
  private Plan plan(
      Delivery delivery,
      HistoryEntry ended,
      StagedFiles files,
      @Nullable LedgerAddress ledger,
      boolean isNews)
      throws IOException {
    HistoryEntry entry = ended;
    Report report = entry.report();
    List<Task> tasks = new ArrayList<>(List.of(files.seal()));
    InboxFile inboxFile = delivery.job().file().orElse(null);
    if (inboxFile != null) {
      Template folder =
          report.outcome() == Outcome.REJECTED
              ? pipeline.files().quarantine()
              : pipeline.files().archive();
      if (folder != null) {
        Path target = store.freeName(destination(delivery, folder, inboxFile));
        entry = entry.archivedAt(target);
        tasks.add(
            new Task.ArchiveInput(
                inboxFile.path(),
                inboxFile.version(),
                target,
                inboxFile.marker(),
                pipeline.files().archiveCopy() && report.outcome() != Outcome.REJECTED));
      }
      if (isNews) {
        tasks.add(
            new Task.RememberInput(
                new SeenFile(
                    inboxFile.path(),
                    inboxFile.version(),
                    delivery.id(),
                    report.outcome(),
                    signature(report),
                    report.rejectFile(),
                    report.database())));
      }
    }
    tasks.addAll(committer.closingTasks(report.outcome(), isNews));
    delivery.input().requireUnchanged();
    return new Plan(entry, ledger, tasks);
  }

  /**
   * A path that names a folder, by a last slash or by having no extension or placeholder, keeps the
   * file's name.
   */
  private Path destination(Delivery delivery, Template template, InboxFile inboxFile) {
    Path path = delivery.values().path(template, Map.of());
    boolean isFolder =
        store.isFolder(path) || template.toString().matches("(?s)(.*[/\\\\])?[^./\\\\$]*");
    return isFolder ? path.resolve(inboxFile.path().getFileName()) : path;
  }

  private @Nullable String writeRejectFile(Delivery delivery, StagedFiles files, boolean partial)
      throws IOException {
    if (delivery.bad().count() == 0 || delivery.options().dryRun()) {
      return null;
    }
    Path target = store.freeName(delivery.values().path(pipeline.rejects().path(), Map.of()));
    OutputFiles.requireTextName(target.toString());
    Path staged = files.stage(target, StagedFile.IfTaken.COUNT);
    try (Pass again = passes.begin(delivery, new PassRemarks())) {
      again
          .openSource()
          .run(source -> RejectFile.write(staged, source, delivery.bad(), delivery.id(), partial));
    }
    return target.toString();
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
                            found.line()
                                + " "
                                + found.problem().column()
                                + " "
                                + found.problem().code()))
            .toArray(String[]::new));
  }
}
