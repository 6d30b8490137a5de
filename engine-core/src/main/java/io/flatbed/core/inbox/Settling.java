package io.flatbed.core.inbox;

import com.google.common.collect.Comparators;
import io.flatbed.api.store.FileVersion;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * How long a file has been as it is.
 *
 * @param since when it was first seen with this version
 * @param changed whether it was seen with another before, or its time is otherwise not to be
 *     trusted
 */
public record Settling(FileVersion version, Instant since, boolean changed) {
  /** A file seen for the first time. */
  public Settling(FileVersion version, Instant now) {
    this(version, now, false);
  }

  /** The same file, seen again. */
  public Settling seen(FileVersion current, Instant now) {
    return current.equals(version) ? this : new Settling(current, now, true);
  }

  /**
   * The file's own time may be ahead, as a file server's clock may; and it says nothing of a file
   * that was seen to change, since some uploaders set it first.
   */
  Duration stillFor(Instant now) {
    Duration watched = Duration.between(since, now);
    return changed
        ? watched
        : Comparators.max(
            watched,
            Duration.between(Instant.EPOCH.plus(version.modified(), ChronoUnit.MICROS), now));
  }
}
