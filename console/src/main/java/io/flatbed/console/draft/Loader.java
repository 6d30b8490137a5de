package io.flatbed.console.draft;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.MoreExecutors;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.console.work.Activity;
import io.flatbed.console.work.Background;
import io.flatbed.console.work.Feeds;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * Takes submitted drafts to their outcomes, each feed's in the order in which they came. As a file
 * in an inbox would, one waits while its feed is held or paused, and is tried again after a failure
 * or a restart. The engine sees to it that it loads only once.
 */
public final class Loader {
  private static final String WITHDRAWN =
      "it was withdrawn; the feed's deliveries show what became of any earlier try";
  private static final String BEHIND = "it is behind an earlier file that waits";
  private static final Duration WHILE_HELD = Duration.ofSeconds(2);
  private static final Duration AFTER_A_FAILURE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  private final Feeds feeds;
  private final Background background;
  private final Map<String, Executor> queues = new ConcurrentHashMap<>();

  /** For each draft that is in a queue or at work, what ends that. */
  private final Map<Draft, Cancellation> cancellations = new ConcurrentHashMap<>();

  /** Those whose turn has not come. */
  private final Set<Cancellation> queued = ConcurrentHashMap.newKeySet();

  public Loader(Feeds feeds, Background background) {
    this.feeds = feeds;
    this.background = background;
  }

  /** Once this returns, a crash does not keep it from loading. */
  public void submit(Draft draft, int revision) throws IOException {
    draft.submit(revision);
    enqueue(draft);
  }

  /** Takes up those that an earlier process left. */
  public void resume(Drafts drafts) {
    drafts.unfinished().stream().filter(Draft::isSubmitted).forEach(this::enqueue);
  }

  /** Asks that it not load after all, which comes too late once it has begun to commit. */
  public void withdraw(Draft draft) throws IOException {
    Cancellation cancellation = cancellations.get(draft);
    if (cancellation != null && queued.remove(cancellation)) {
      cancellations.remove(draft, cancellation);
      draft.reopen(WITHDRAWN);
    } else if (cancellation != null) {
      cancellation.cancel();
    }
  }

  /** Called once the process is to end. The drafts stay submitted. */
  public void stop() {
    cancellations.values().forEach(Cancellation::cancel);
  }

  /** Why a run delivered nothing. */
  static String whyNot(Activity.Heard heard) {
    return Stream.concat(
            heard.waits().stream().map("the feed "::concat),
            Lists.reverse(heard.results()).stream()
                .flatMap(result -> result.report().problems().stream())
                .map(found -> found.problem().summary()))
        .findFirst()
        .orElse("the feed cannot take it just now");
  }

  private void enqueue(Draft draft) {
    Cancellation cancellation = new Cancellation();
    if (cancellations.keySet().stream()
        .anyMatch(
            other -> other.feed().equals(draft.feed()) && !other.state().remark().isEmpty())) {
      draft.say(BEHIND);
    }
    cancellations.put(draft, cancellation);
    queued.add(cancellation);
    queues
        .computeIfAbsent(draft.feed(), feed -> MoreExecutors.newSequentialExecutor(background))
        .execute(
            () -> {
              try {
                if (queued.remove(cancellation)) {
                  load(draft, cancellation);
                }
              } catch (Throwable e) {
                draft.say(background.explain(e));
              } finally {
                cancellations.remove(draft, cancellation);
              }
            });
  }

  private void load(Draft draft, Cancellation cancellation) throws IOException {
    Duration afterFailure = AFTER_A_FAILURE;
    while (!cancellation.isCancelled() && !background.stop().isCancelled()) {
      Activity.Heard heard = feeds.activity().listen(RunOptions.DEFAULT);
      try {
        Optional<Result> result = deliver(draft, heard, cancellation).filter(Loader::isFinal);
        if (result.isPresent()) {
          finish(draft, result.get());
          return;
        }
        draft.say(whyNot(heard));
      } catch (PipelineException e) {
        draft.reopen(background.explain(e));
        return;
      } catch (IOException | RuntimeException e) {
        draft.say(background.explain(e));
      }
      cancellations.forEach(
          (other, waiting) -> {
            if (other.feed().equals(draft.feed()) && queued.contains(waiting)) {
              other.say(BEHIND);
            }
          });
      boolean isHeld = !heard.waits().isEmpty();
      cancellation.await(isHeld ? WHILE_HELD : afterFailure);
      afterFailure =
          isHeld ? afterFailure : Comparators.min(afterFailure.multipliedBy(2), LONGEST_PAUSE);
    }
    if (!background.stop().isCancelled()) {
      draft.reopen(WITHDRAWN);
    }
  }

  private Optional<Result> deliver(Draft draft, RunListener listener, Cancellation cancellation)
      throws IOException {
    Optional<Run> turn =
        feeds.require(draft.feed()).awaitRun(RunOptions.DEFAULT, listener, cancellation);
    if (turn.isEmpty()) {
      return Optional.empty();
    }
    try (Run run = turn.get()) {
      return run.deliver(draft.submission(), cancellation);
    }
  }

  /** A rejected file may yet be mended, and one with something pending archived. */
  private void finish(Draft draft, Result result) throws IOException {
    draft.delivered(result);
    Report report = result.report();
    if (report.outcome() != Outcome.REJECTED
        && feeds
            .history()
            .find(draft.feed(), report.delivery())
            .filter(past -> past.pending().isEmpty())
            .isPresent()) {
      draft.folder.dropValues();
    }
  }

  private static boolean isFinal(Result result) {
    return !result.report().outcome().isFailure();
  }
}
