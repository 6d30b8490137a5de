package io.flatbed.core.run;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When to try again: after a pause that doubles with each failure, up to a limit. Nobody sleeps in
 * it, and it goes by the engine's clock, which a retry library would not.
 */
final class Backoff {
  private final Duration first;
  private final Duration longest;
  private Duration pause;
  private Instant next = Instant.MIN;

  Backoff(Duration first, Duration longest) {
    this.first = first;
    this.longest = longest;
    pause = first;
  }

  boolean isDue(Instant now) {
    return !now.isBefore(next);
  }

  void failed(Instant now) {
    next = now.plus(pause);
    pause = Collections.min(List.of(pause.multipliedBy(2), longest));
  }

  void succeeded() {
    next = Instant.MIN;
    pause = first;
  }
}
