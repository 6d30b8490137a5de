package io.flatbed.core.commit;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Environment;
import io.flatbed.api.commit.Ledger;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.journal.Journal;
import io.flatbed.core.journal.JournalEntry;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Result;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a plan through the commit. Normal runs, rejections and recovery all end in {@link
 * #conclude}.
 */
public final class Committer {
  private final Pipeline pipeline;
  private final Environment environment;
  private final Journal journal;
  private final FollowUp followUp;
  private final Notices notices;
  private final CrashPoints crashPoints;
  private final Secrets secrets;
  private final Warnings warnings;

  @Inject
  Committer(
      Pipeline pipeline,
      Environment environment,
      Journal journal,
      FollowUp followUp,
      Notices notices,
      CrashPoints crashPoints,
      Secrets secrets,
      Warnings warnings) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.journal = journal;
    this.followUp = followUp;
    this.notices = notices;
    this.crashPoints = crashPoints;
    this.secrets = secrets;
    this.warnings = warnings;
  }

  /** The tasks with which every delivery ends. */
  public List<Task> closingTasks(HistoryEntry entry, boolean notifying) {
    Report report = entry.report();
    Outcome outcome = report.outcome();
    List<Task> tasks = new ArrayList<>();
    if (outcome != Outcome.IN_DOUBT) {
      // A rejection that is no news was kept the first time.
      tasks.add(
          new Task.ReleaseSource(
              outcome == Outcome.REJECTED && !notifying ? Outcome.DUPLICATE : outcome));
    }
    tasks.add(new Task.RecordHistory());
    if (notifying && report.rejectFile() != null && pipeline.rejectKeeper().isPresent()) {
      tasks.add(new Task.KeepRejects());
    }
    tasks.addAll(notifying ? notices.tasks(entry) : List.of());
    return tasks;
  }

  /** Tells of what is no delivery, and so is in no history. */
  public Result announce(JournalEntry entry, HistoryEntry news) throws IOException {
    Plan plan = new Plan(news, null, notices.tasks(news));
    entry.plan(plan);
    return followUp(entry, plan);
  }

  /**
   * Writes the plan down and commits the transaction, if there is one: the decision. The
   * transaction must be closed before {@link #conclude}, which may have to ask the ledger.
   */
  public void decide(JournalEntry entry, Plan plan, @Nullable Transaction transaction)
      throws IOException {
    crashPoints.reached("synced the files");
    entry.plan(plan);
    crashPoints.reached("journalled the plan");
    if (transaction != null) {
      try {
        transaction.commit();
        entry.committed();
      } catch (Throwable e) {
        warnings.warn(
            "the commit gave no clear answer, so the ledger decides: "
                + secrets.redact(Failures.describe(e)));
      }
      crashPoints.reached("committed");
    }
  }

  /** Ends a delivery that never came to an outcome, leaving nothing of it behind. */
  public void forget(JournalEntry entry) throws IOException {
    entry.sweep();
    for (Part part : pipeline.parts()) {
      part.source()
          .run(() -> part.source().step().settled(entry.id(), Outcome.FAILED, environment));
    }
    entry.close();
  }

  /** Ends a delivery that changed nothing. A full disk does not keep that from being told. */
  public Result giveUp(JournalEntry entry, HistoryEntry ended, boolean notifying) {
    Plan plan = new Plan(ended, null, closingTasks(ended, notifying));
    try {
      entry.sweep();
      entry.plan(plan);
    } catch (Throwable e) {
      entry.planInMemory(plan);
    }
    return followUp(entry, plan);
  }

  /** Finds out whether a decided plan holds, and carries it out if it does. */
  public Result conclude(JournalEntry entry, boolean notifying) {
    Plan plan = entry.plan().orElseThrow();
    if (!entry.isInDoubt()) {
      return followUp(entry, plan);
    }
    LedgerAddress address = requireNonNull(plan.ledger());
    try {
      if (askLedger(address, plan.entry().report())) {
        entry.committed();
      }
    } catch (Throwable e) {
      String message =
          "it is not known whether the database committed; the next run settles it before anything"
              + " else";
      HistoryEntry doubt =
          plan.entry()
              .undone(
                  Outcome.IN_DOUBT,
                  Problem.of("in-doubt", message).withDetail(secrets.redact(Failures.describe(e))));
      return notifying
          ? giveUp(journal.entry(entry.id() + "-doubt"), doubt, true)
          : new Result(doubt.report(), List.of());
    }
    crashPoints.reached("asked the ledger");
    if (entry.isInDoubt()) {
      Problem problem =
          Problem.of(
              "not-committed",
              "the commit was interrupted and nothing was loaded; the next run tries again");
      return giveUp(entry, plan.entry().undone(Outcome.FAILED, problem), notifying);
    }
    return followUp(entry, plan);
  }

  /** Another database would say no, and the file would load again whatever the first one did. */
  private boolean askLedger(LedgerAddress address, Report report) throws IOException {
    Ledger ledger = environment.extension(Ledger.class, address.extension());
    if (ledger instanceof Ledger.Auditable auditable
        && report.database() != null
        && !report
            .database()
            .equals(auditable.database(address.connection(), environment).address())
        && auditable
            .committed(address.connection(), List.of(report.delivery()), environment)
            .isEmpty()) {
      throw new FailedException(
          "it went to %s, which is not the pipeline's database now; run once against that or, if it is gone, delete %s"
              .formatted(report.database(), journal.entry(report.delivery()).file()));
    }
    return ledger.settle(address.connection(), report.delivery(), environment);
  }

  private Result followUp(JournalEntry entry, Plan plan) {
    List<String> pending = new ArrayList<>();
    for (int index = 0; index < plan.tasks().size(); index++) {
      Task task = plan.tasks().get(index);
      try {
        if (!entry.isDone(index)) {
          followUp.perform(task, plan.entry(), entry);
          entry.done(index);
          crashPoints.reached("did " + task.describe());
        }
      } catch (Throwable e) {
        pending.add(task.describe() + ": " + secrets.redact(Failures.describe(e)));
        if (task.holdsUpTheRest()) {
          break;
        }
      }
    }
    try {
      if (pending.isEmpty()) {
        entry.close();
      } else {
        entry.keep();
      }
    } catch (Throwable e) {
      pending.add("update the journal: " + Failures.describe(e));
    }
    return new Result(plan.entry().report(), pending);
  }

  /** Whether the pipeline must wait for an entry: one in doubt could load twice. */
  public boolean blocks(JournalEntry entry) {
    List<Task> tasks = entry.plan().map(Plan::tasks).orElse(List.of());
    return entry.isInDoubt()
        || IntStream.range(0, tasks.size())
            .anyMatch(index -> !entry.isDone(index) && tasks.get(index).holdsUpTheRest());
  }
}
