package io.flatbed.api.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An output that nobody sees yet.
 *
 * @param hidden its name until it is published
 * @param target its name from then on
 * @param seal whatever its store noted in {@link Store#seal}, for a later process that publishes it
 * @param joint how it joins the target, for {@link IfTaken#APPEND}
 */
public record StagedFile(
    Path hidden, Path target, IfTaken ifTaken, @Nullable String seal, @Nullable Joint joint) {
  /**
   * How an addition joins a file.
   *
   * @param start how many first bytes the two must share, which are not added again
   * @param lineEnd in hex, what the file must end with, or else gets first
   */
  public record Joint(long start, String lineEnd) {}

  /** The same file, with what its store has noted. */
  public StagedFile sealed(@Nullable String noted) {
    return new StagedFile(hidden, target, ifTaken, noted, joint);
  }

  /** What to do where a different file has the target's name. */
  public enum IfTaken {
    /** Keep that file, and fail. */
    FAIL,
    /** Take its place. */
    REPLACE,
    /** Add a counter to the name. */
    COUNT,
    /** Add to its end, all at once. */
    APPEND
  }
}
