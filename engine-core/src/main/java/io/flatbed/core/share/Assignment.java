package io.flatbed.core.share;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One share of an input, for a worker. It names the pipeline, and holds none of its secrets.
 *
 * @param placeholders those of the delivery that the steps have asked for
 * @param folder where the worker leaves its spool
 */
record Assignment(
    String delivery,
    Origin pipeline,
    Work work,
    File input,
    @Nullable Range range,
    Map<String, String> placeholders,
    String folder) {
  /** Where the pipeline is, and what the command line gave it. */
  record Origin(
      String file,
      Map<String, String> variables,
      @Nullable String connections,
      @Nullable String env) {}

  /** What is to be done, by a {@link Placement} and its signature. */
  record Work(
      int part,
      int steps,
      boolean sinks,
      String signature,
      int mostRecords,
      boolean hashes,
      boolean dryRun) {}

  /**
   * A local file.
   *
   * @param name says whether it is packed
   * @param division its sheet, or the like
   */
  record File(String name, String path, long size, long modified, @Nullable String division) {}

  /** Some of its bytes. */
  record Range(long from, long to) {}
}
