package io.flatbed.core.delivery;

/**
 * How the command line asked for a run.
 *
 * @param force whether to load files that were seen or appended before
 */
public record RunOptions(boolean dryRun, boolean force) {}
