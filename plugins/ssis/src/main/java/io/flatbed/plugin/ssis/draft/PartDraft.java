package io.flatbed.plugin.ssis.draft;

import java.util.List;
import java.util.Optional;

/**
 * A source, with its steps and sinks.
 *
 * @param input nothing for a query
 * @param queries the SQL by which it reads from databases
 */
public record PartDraft(
    Optional<InputFile> input,
    Step source,
    List<Step> steps,
    List<SinkDraft> sinks,
    List<Script> queries) {
  /** Its source, steps and sinks, as they are written. */
  public Options options() {
    return Options.of("source", source)
        .withAny("steps", steps)
        .withAny(
            "sinks",
            sinks.stream().map(sink -> new Step(sink.sink.name(), sink.options())).toList());
  }
}
