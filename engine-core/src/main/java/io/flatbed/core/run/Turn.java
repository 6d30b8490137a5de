package io.flatbed.core.run;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline's place among a few. It is used by one thread, and closing it gives the turn up, if
 * it was taken.
 */
public final class Turn implements AutoCloseable {
  private static final Duration FAIR_SHARE = Duration.ofSeconds(5);

  private final Semaphore places;
  private @Nullable Stopwatch held;

  public Turn(Semaphore places) {
    this.places = places;
  }

  /** Waits for the turn, unless it is held already. */
  public void take() {
    if (held == null) {
      places.acquireUninterruptibly();
      held = Stopwatch.createStarted();
    }
  }

  /** Whether others have waited long enough. */
  boolean isOver() {
    return held != null && places.hasQueuedThreads() && held.elapsed().compareTo(FAIR_SHARE) > 0;
  }

  @Override
  public void close() {
    if (held != null) {
      held = null;
      places.release();
    }
  }
}
