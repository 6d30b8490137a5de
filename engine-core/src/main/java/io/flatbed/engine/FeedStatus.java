package io.flatbed.engine;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.flatbed.api.report.Report;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/**
 * How one pipeline of a project stands.
 *
 * @param why the cause of the state, or empty if there is nothing to say
 * @param needsSomeone whether it will stay so unless somebody acts
 * @param last its newest delivery, leaving out any that only rejected a file once more
 * @param next when it is next scheduled or, with no schedule, due
 */
public record FeedStatus(
    String pipeline,
    State state,
    String why,
    boolean needsSomeone,
    Optional<Report> last,
    Optional<OffsetDateTime> next) {

  /** Where several hold, the last of these is meant. */
  public enum State {
    /** It has had no delivery. */
    NEVER,
    /** Its newest delivery loaded, or was a duplicate. */
    OK,
    /** That one loaded, but for some bad records. */
    PARTIAL,
    /** It waits for one of its {@code needs}. */
    HELD,
    /** Nothing had come when it was {@code due}. */
    LATE,
    /** Its newest delivery was rejected. */
    REJECTED,
    /** That one failed or has a task pending, or the pipeline has a mistake. */
    FAILED,
    /** An operator has paused it. */
    PAUSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** As one line, as {@code flatbed status --json} prints it. */
  public String toJson() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("pipeline", pipeline)
        .put("state", state.toString())
        .put(
            "last",
            last.map(Report::time).map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format).orElse(null))
        .put("next", next.map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format).orElse(null))
        .put("delivery", last.map(Report::delivery).orElse(null))
        .put("why", why)
        .toString();
  }
}
