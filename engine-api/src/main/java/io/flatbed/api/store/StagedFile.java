package io.flatbed.api.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An output that nobody sees yet.
 *
 * @param hidden its name until it is published
 * @param target its name from then on
 * @param seal whatever its store noted in {@link Store#seal}, for a later process that publishes it
 */
public record StagedFile(Path hidden, Path target, IfTaken ifTaken, @Nullable String seal) {
  /** What to do where a different file has the target's name. */
  public enum IfTaken {
    /** Keep that file, and fail. */
    FAIL,
    /** Take its place. */
    REPLACE,
    /** Add a counter to the name. */
    COUNT
  }
}
