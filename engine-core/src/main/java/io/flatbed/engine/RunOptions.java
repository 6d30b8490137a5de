package io.flatbed.engine;

/**
 * How a run delivers.
 *
 * @param dryRun whether everything is done against the real target, and rolled back
 * @param force whether to load files that were seen or appended before
 */
public record RunOptions(boolean dryRun, boolean force) {
  /** A real run, which loads nothing twice. */
  public static final RunOptions DEFAULT = new RunOptions(false, false);
}
