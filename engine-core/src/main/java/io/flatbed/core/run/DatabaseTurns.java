package io.flatbed.core.run;

import com.google.common.base.Stopwatch;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Lets only a few of a process's pipelines work on one database at a time, so that they do not fill
 * its server.
 */
@Singleton
public final class DatabaseTurns {
  private static final int AT_ONCE = 4;

  private final Map<String, Semaphore> byAddress = new ConcurrentHashMap<>();

  @Inject
  DatabaseTurns() {}

  /** One pipeline's place at a database. It is used by one thread. */
  Turn at(String address) {
    return new Turn(byAddress.computeIfAbsent(address, any -> new Semaphore(AT_ONCE, true)));
  }

  /** Closing it gives the turn up, if it was taken. */
  static final class Turn implements AutoCloseable {
    private static final Duration FAIR_SHARE = Duration.ofSeconds(5);

    private final Semaphore places;
    private @Nullable Stopwatch held;

    private Turn(Semaphore places) {
      this.places = places;
    }

    /** Waits for the turn, unless it is held already. */
    void take() {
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
}
