package io.flatbed.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the history keeps of a {@link Submission}.
 *
 * @param mends the id of the delivery that it mends, if any
 */
public record Submitted(
    String id,
    String by,
    @Nullable String mends,
    List<Amendments.Rename> renames,
    List<Change> changes) {
  /** One edit, of so many lines from a first one on. */
  public record Change(long line, int lines, String header, String was, String now) {}
}
