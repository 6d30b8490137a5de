package io.flatbed.engine;

import java.util.Optional;

/**
 * How a run delivers.
 *
 * @param dryRun whether everything is done against the real target, and rolled back
 * @param force whether to load files that were seen or appended before
 * @param ignoreNeeds whether to deliver even what its {@code needs} would hold
 * @param cluster what runs the steps that are independent, if not this process
 */
public record RunOptions(
    boolean dryRun, boolean force, boolean ignoreNeeds, Optional<Cluster> cluster) {
  /** A real run, which loads nothing twice. */
  public static final RunOptions DEFAULT = new RunOptions(false, false);

  /** Keeps all the work in this process. */
  public RunOptions(boolean dryRun, boolean force, boolean ignoreNeeds) {
    this(dryRun, force, ignoreNeeds, Optional.empty());
  }

  /** A dry run loads nothing that others need, and so holds nothing. */
  public RunOptions(boolean dryRun, boolean force) {
    this(dryRun, force, dryRun);
  }
}
