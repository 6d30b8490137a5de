package io.flatbed.core.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.problem.FailedException;
import io.flatbed.core.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Runs work that calls plugins, and gives up on it if none of them returns for {@code
 * limits.stall}. A hung thread cannot be ended safely, so it is left behind; the caller must see
 * that it does no harm.
 */
public final class Watchdog {
  private static final int CHECKS_PER_STALL = 4;

  private final List<ConfiguredStep<?>> steps;
  private final Duration stall;
  private final Threads threads;

  public Watchdog(List<ConfiguredStep<?>> steps, Duration stall, Threads threads) {
    this.threads = threads;
    this.steps = steps;
    this.stall = stall;
  }

  /**
   * Gives the work's result, or throws what it threw.
   *
   * @param progress a further count that changes while the work gets on
   * @param abandon cuts the work off from all that it could harm, or returns false if it is too
   *     late
   */
  public <R> R guard(ConfiguredStep.Call<R> work, LongSupplier progress, BooleanSupplier abandon)
      throws IOException {
    Future<R> task = threads.start(work::call);
    long seen = -1;
    int stillChecks = 0;
    while (true) {
      try {
        return requireNonNull(
            Uninterruptibles.getUninterruptibly(task, stall.dividedBy(CHECKS_PER_STALL)));
      } catch (ExecutionException e) {
        throw Threads.rethrown(e);
      } catch (TimeoutException e) {
        long now =
            progress.getAsLong() + steps.stream().mapToLong(ConfiguredStep::callsEnded).sum();
        stillChecks = now == seen ? stillChecks + 1 : 0;
        seen = now;
        if (stillChecks >= CHECKS_PER_STALL && abandon.getAsBoolean()) {
          throw hung();
        }
      }
    }
  }

  /** Makes one call to a step, which can do no harm if it ends after it was given up. */
  public void guard(ConfiguredStep<?> step, ConfiguredStep.Action call) throws IOException {
    guard(
        () -> {
          step.run(call);
          return true;
        },
        () -> 0,
        () -> true);
  }

  private FailedException hung() {
    String busy =
        steps.stream()
            .filter(ConfiguredStep::isBusy)
            .map(step -> step.installed().name() + " at " + step.place())
            .collect(joining(" or "));
    return new FailedException(
        "%s has not answered for %ds; if it needs longer, raise limits.stall"
            .formatted(
                busy.isEmpty() ? "a disk or database" : "the step " + busy, stall.toSeconds()));
  }
}
