package io.flatbed.dist.projects;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that runs, and that a test can put forward. */
final class MovingClock extends Clock {
  private volatile Duration ahead = Duration.ZERO;

  /** Delivery ids rise within a process, so a test goes by times that have passed. */
  void set(String instant) {
    ahead = Duration.between(Instant.now(), Instant.parse(instant));
  }

  @Override
  public Instant instant() {
    return Instant.now().plus(ahead);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }
}
