package io.flatbed.engine;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/**
 * The histories of a project's pipelines, held in memory at a few hundred bytes a delivery. Each
 * call reads only what has been added since the last, by whatever process. It is safe for any
 * thread.
 */
public interface ProjectHistory {
  /** A pipeline's deliveries, oldest first; none if the project has no such pipeline. */
  List<Summary> of(String pipeline) throws IOException;

  /** All that is known of one. */
  Optional<Details> find(String pipeline, String delivery) throws IOException;

  /**
   * A delivery in a list. It has no values.
   *
   * @param file the name alone, or empty
   * @param problem the first, or empty
   * @param by who handed it in, or empty
   * @param follows the delivery that it corrects or mends, or empty
   * @param words all that it can be found by, in lower case
   */
  record Summary(
      String pipeline,
      String delivery,
      OffsetDateTime time,
      Outcome outcome,
      String file,
      Report.Counts counts,
      String problem,
      String by,
      String follows,
      String words) {}

  /**
   * One delivery.
   *
   * @param pending what is still to be done for it
   * @param canBeMended whether it was rejected, and is of one file that the history can tell from
   *     others
   */
  record Details(
      Summary summary,
      Report report,
      Optional<Submitted> submitted,
      List<String> pending,
      boolean canBeMended) {}
}
