package io.flatbed.console.work;

import com.google.common.base.Stopwatch;
import io.flatbed.engine.FeedStatus;
import io.flatbed.engine.Watch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * How each feed stands. Finding that out may ask a server that is slow, so a page takes the latest
 * answer.
 */
public final class StatusCache {
  private static final Duration PATIENCE = Duration.ofMillis(100);
  private static final Duration FRESH = Duration.ofSeconds(1);

  private final Watch watch;
  private final Background background;
  private final Object taking = new Object();
  private volatile List<FeedStatus> latest = List.of();
  private volatile Stopwatch age = Stopwatch.createStarted();
  private CompletableFuture<?> refreshing = CompletableFuture.completedFuture(true);

  public StatusCache(Watch watch, Background background) {
    this.watch = watch;
    this.background = background;
  }

  /** As they are now, however long that takes. */
  public List<FeedStatus> exact() {
    synchronized (taking) {
      latest = watch.status();
      age = Stopwatch.createStarted();
      return latest;
    }
  }

  public List<FeedStatus> recent() {
    refresh().copy().completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
    return latest;
  }

  /** For each feed that has a file waiting, why. */
  public Map<String, String> waiting() {
    return watch.waiting();
  }

  private synchronized CompletableFuture<?> refresh() {
    if (refreshing.isDone() && age.elapsed().compareTo(FRESH) > 0) {
      refreshing = CompletableFuture.runAsync(this::exact, background);
    }
    return refreshing;
  }
}
