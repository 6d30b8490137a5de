package io.flatbed.engine;

/**
 * How a run delivers.
 *
 * @param dryRun whether everything is done against the real target, and rolled back
 * @param force whether to load files that were seen or appended before
 * @param ignoreNeeds whether to deliver even what its {@code needs} would hold
 */
public record RunOptions(boolean dryRun, boolean force, boolean ignoreNeeds) {
  /** A real run, which loads nothing twice. */
  public static final RunOptions DEFAULT = new RunOptions(false, false);

  /** A dry run loads nothing that others need, and so holds nothing. */
  public RunOptions(boolean dryRun, boolean force) {
    this(dryRun, force, dryRun);
  }
}
