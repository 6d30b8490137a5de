package io.flatbed.core.inbox;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/**
 * How long a file has been as it is.
 *
 * @param since when it was first seen with this stamp
 * @param changed whether it was seen with another before
 */
public record Settling(FileStamp stamp, Instant since, boolean changed) {
  /** A file seen for the first time. */
  public Settling(FileStamp stamp, Instant now) {
    this(stamp, now, false);
  }

  /** The same file, seen again. */
  public Settling seen(FileStamp current, Instant now) {
    return current.equals(stamp) ? this : new Settling(current, now, true);
  }

  /**
   * The file's own time may be ahead, as a file server's clock may; and it says nothing of a file
   * that was seen to change, since some uploaders set it first.
   */
  Duration stillFor(Instant now) {
    Duration watched = Duration.between(since, now);
    return changed ? watched : Comparators.max(watched, stamp.age(now));
  }
}
