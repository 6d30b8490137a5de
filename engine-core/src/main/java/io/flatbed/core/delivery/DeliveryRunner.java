package io.flatbed.core.delivery;

import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.NothingToDeliverException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.ReplayException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.Committer;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.core.inbox.InboxFile;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.LostInputException;
import io.flatbed.core.support.Threads;
import io.flatbed.core.support.Transfers;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Result;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one delivery to its one outcome. */
public final class DeliveryRunner {
  private static final Logger LOG = LoggerFactory.getLogger(DeliveryRunner.class);

  private static final int MOST_PASSES = 32;

  private final Pipeline pipeline;
  private final Delivery.Factory deliveries;
  private final Pass.Factory passes;
  private final InputFinder finder;
  private final Planner planner;
  private final Reports reports;
  private final RejectFiles rejectFiles;
  private final Asking asking;
  private final TaskRunner tasks;
  private final Committer committer;
  private final Watchdog watchdog;
  private final Threads threads;
  private final Store store;
  private final Transfers transfers;
  private final CrashPoints crashPoints;
  private String lastFailure = "";

  /**
   * How a delivery ended.
   *
   * @param result nothing if its file was taken away meanwhile, or its source had nothing
   * @param stopsTheRun whether the pipeline must wait for a later run before it takes another file
   * @param skipped whether the pipeline's {@code if} was false
   */
  public record Receipt(Optional<Result> result, boolean stopsTheRun, boolean skipped) {
    public Receipt(Optional<Result> result, boolean stopsTheRun) {
      this(result, stopsTheRun, false);
    }
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class SkippedException extends RuntimeException {}

  @Inject
  DeliveryRunner(
      Pipeline pipeline,
      Delivery.Factory deliveries,
      Pass.Factory passes,
      InputFinder finder,
      Planner planner,
      Reports reports,
      RejectFiles rejectFiles,
      Asking asking,
      TaskRunner tasks,
      Committer committer,
      Watchdog watchdog,
      Threads threads,
      Store store,
      Transfers transfers,
      CrashPoints crashPoints) {
    this.transfers = transfers;
    this.pipeline = pipeline;
    this.deliveries = deliveries;
    this.passes = passes;
    this.finder = finder;
    this.planner = planner;
    this.reports = reports;
    this.rejectFiles = rejectFiles;
    this.asking = asking;
    this.tasks = tasks;
    this.committer = committer;
    this.watchdog = watchdog;
    this.threads = threads;
    this.store = store;
    this.crashPoints = crashPoints;
  }

  /**
   * Throws a {@link PipelineException} where the pipeline is at fault, once that has been recorded
   * and told.
   */
  public Receipt deliver(
      Job job, RunOptions options, Cancellation cancellation, RunListener listener)
      throws IOException {
    Delivery delivery = deliveries.begin(job, options, cancellation);
    Runnable ended =
        listener.delivering(
            pipeline.name(),
            job.files().stream().findFirst().map(InboxFile::path),
            job.files().stream().mapToLong(file -> file.version().size()).sum(),
            delivery.inputs()::position);
    Plan plan;
    try (delivery) {
      delivery.journal().begin();
      crashPoints.reached("began");
      plan =
          watchdog.guard(
              () -> decide(delivery),
              () ->
                  delivery.inputs().position()
                      + transfers.moved()
                      + delivery.pipeline().allSteps().stream()
                          .mapToLong(ConfiguredStep::callsEnded)
                          .sum(),
              delivery.permit()::abandon);
      if (job instanceof Job.OfSubmission submitted && submitted.trial().isPresent()) {
        submitted.trial().get().take(delivery, plan.entry(), rejectFiles, passes);
      }
    } catch (Throwable e) {
      Optional<Plan> journalled = delivery.journal().plan();
      if (journalled.isEmpty()) {
        return endUndecided(delivery, e);
      }
      // The database may have committed, so the only way out is to conclude.
      LOG.warn("after delivery {} was decided: {}", delivery.id(), Failures.describe(e));
      plan = journalled.get();
    } finally {
      ended.run();
    }
    lastFailure = "";
    Result result =
        delivery.options().dryRun()
            ? discard(delivery, plan.entry())
            : committer.conclude(delivery.journal(), true);
    return new Receipt(
        Optional.of(result),
        result.report().outcome() == Outcome.FAILED || committer.blocks(delivery.journal()));
  }

  private Receipt endUndecided(Delivery delivery, Throwable error) throws IOException {
    if (error instanceof NothingToDeliverException
        || error instanceof SkippedException
        || (!(error instanceof LostInputException)
            && delivery.job().files().stream().anyMatch(this::hasVanished))) {
      committer.forget(delivery.journal());
      return new Receipt(Optional.empty(), false, error instanceof SkippedException);
    }
    Result result = fail(delivery, error);
    if (error instanceof PipelineException mistake) {
      throw mistake;
    }
    return new Receipt(Optional.of(result), true);
  }

  /** Reports a failure of the run itself, such as a file that never came. */
  public Result fail(Job job, RunOptions options, Throwable error) throws IOException {
    try (Delivery delivery = deliveries.begin(job, options, new Cancellation())) {
      return fail(delivery, error);
    }
  }

  /** Has the next failure told of, even if it is like the last. */
  public void forgetFailure() {
    lastFailure = "";
  }

  /** Tells the notifiers that the feed is late. */
  public Result announceLateness(String message) throws IOException {
    try (Delivery none =
        deliveries.begin(
            new Job.WithoutFile(pipeline.workspace().state()),
            RunOptions.DEFAULT,
            new Cancellation())) {
      return committer.announce(none.journal(), reports.ofLateness(none, message));
    }
  }

  /** Makes passes until one is ready to commit, or the delivery is lost. */
  private Plan decide(Delivery delivery) throws IOException {
    if (!asking.ask(delivery)) {
      throw new SkippedException();
    }
    if (pipeline.task().isPresent()) {
      return commit(
          delivery, planner.done(delivery, tasks.run(delivery, pipeline.task().get())), null);
    }
    PassRemarks remarks = new PassRemarks();
    try {
      refuseUnread(delivery);
      finder.find(delivery);
      if (!delivery.inputs().areSeveral() && !pipeline.effects(TableEffect.class).isEmpty()) {
        // It is ready by the time that the database has connected.
        delivery.inputs().all().get(0).bytes.startFingerprint(threads);
      }
      int made = 0;
      do {
        if (++made > MOST_PASSES) {
          throw tooManyPasses(delivery);
        }
        remarks = new PassRemarks();
        try (Pass pass = passes.begin(delivery, remarks)) {
          Pass.Ending ending = pass.run();
          if (ending == Pass.Ending.READY) {
            return commit(delivery, planner.loaded(delivery, pass.state), pass.state.transaction());
          } else if (ending == Pass.Ending.DUPLICATE) {
            return commit(delivery, planner.duplicate(delivery, remarks), null);
          } else if (ending == Pass.Ending.SOME_LEFT_OUT) {
            delivery.bad().clear();
            delivery.inputs().forgetRecords();
          }
        } catch (ReplayException e) {
          LOG.debug("a sink asks for another pass", e);
        }
        delivery.journal().sweep();
      } while (!delivery.bad().isPastAllowance());
      return commit(delivery, planner.rejected(delivery, remarks, List.of()), null);
    } catch (RejectedException e) {
      return commit(delivery, planner.rejected(delivery, remarks, e.problems()), null);
    }
  }

  /** The data is at fault only if each pass has found more of it bad. */
  private static RuntimeException tooManyPasses(Delivery delivery) {
    return delivery.bad().count() >= MOST_PASSES / 2
        ? new RejectedException(
            "too-many-passes",
            "after "
                + MOST_PASSES
                + " passes, leaving out bad records still made others bad; correct them, and send"
                + " the file again")
        : new FailedException(
            "a sink has asked for more than "
                + MOST_PASSES
                + " passes; ask its maker, and --debug shows why");
  }

  private Plan commit(Delivery delivery, Plan plan, @Nullable Transaction transaction)
      throws IOException {
    // A stop may have come during an upload. A task has been done by now.
    if (pipeline.task().isEmpty()) {
      delivery.permit().require();
    }
    delivery.permit().use();
    if (!delivery.options().dryRun()) {
      committer.decide(delivery.journal(), plan, transaction);
    }
    return plan;
  }

  private Result fail(Delivery delivery, Throwable error) throws IOException {
    LOG.debug("delivery {} failed", delivery.id(), error);
    HistoryEntry entry = reports.ofFailure(delivery, error);
    String summary = entry.report().problems().get(0).problem().summary();
    // A process that tries again and again through one outage tells of it once.
    String kind = summary.replace(delivery.id(), "").replaceAll("\\d", "");
    boolean isNews = !kind.equals(lastFailure) && !delivery.permit().isCancelled();
    lastFailure = kind;
    return delivery.options().dryRun()
        ? discard(delivery, entry)
        : committer.giveUp(delivery.journal(), entry, isNews);
  }

  private static Result discard(Delivery delivery, HistoryEntry entry) throws IOException {
    delivery.journal().close();
    return new Result(entry.report(), List.of());
  }

  private static void refuseUnread(Delivery delivery) {
    if (delivery.job() instanceof Job.Replay replay
        && !replay.standingProblems().isEmpty()
        && !delivery.options().force()) {
      throw new RejectedException(replay.standingProblems());
    }
  }

  /** Whether a file that the glob found has gone, as it does when another host takes it. */
  private boolean hasVanished(InboxFile file) {
    try {
      return !file.named()
          && store.find(file.path()).isEmpty()
          && store.isFolder(Disk.parent(file.path()));
    } catch (IOException | FailedException cannotTell) {
      return false;
    }
  }
}
