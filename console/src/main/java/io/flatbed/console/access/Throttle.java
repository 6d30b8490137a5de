package io.flatbed.console.access;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** Slows guessing. A try counts as wrong from its start, so that many at once gain nothing. */
public final class Throttle {
  private record Tries(int count, Instant next) {}

  private final int free;
  private final Duration longestWait;
  private final InstantSource clock;
  private final Cache<String, Tries> byKey =
      CacheBuilder.newBuilder().expireAfterWrite(Duration.ofHours(1)).maximumSize(100_000).build();

  /** After so many wrong tries, the wait starts at a second and doubles. */
  public Throttle(int free, Duration longestWait, InstantSource clock) {
    this.free = free;
    this.longestWait = longestWait;
    this.clock = clock;
  }

  /** Counts a try or, if it comes too soon, tells how long there is to wait. */
  public synchronized Optional<Duration> attempt(String key) {
    Instant now = clock.instant();
    Tries before = requireNonNullElse(byKey.getIfPresent(key), new Tries(0, now));
    if (now.isBefore(before.next())) {
      return Optional.of(Duration.between(now, before.next()));
    }
    int beyond = before.count() + 1 - free;
    Duration wait =
        beyond < 0
            ? Duration.ZERO
            : Comparators.min(Duration.ofSeconds(1L << Math.min(beyond, 20)), longestWait);
    byKey.put(key, new Tries(before.count() + 1, now.plus(wait)));
    return Optional.empty();
  }

  /**
   * Takes back the latest try. Those before it stand, or one known password would pay for guessing
   * others.
   */
  public synchronized void wasRight(String key) {
    Tries tries = byKey.getIfPresent(key);
    if (tries != null) {
      byKey.put(key, new Tries(tries.count() - 1, clock.instant()));
    }
  }
}
