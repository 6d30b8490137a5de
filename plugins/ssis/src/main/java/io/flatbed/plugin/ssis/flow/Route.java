package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.sql.TableRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** All that one source's rows pass through, as it is translated. */
final class Route {
  final PipelineDraft pipeline;
  Optional<InputFile> input = Optional.empty();
  Step source = new Step(Step.GAP, Options.none());

  /** The steps of the longest way, in case none reaches a sink. */
  List<Step> unfinished = List.of();

  /** The components that must see all their rows at once. */
  final Set<String> gatherers = new HashSet<>();

  final List<SinkDraft> sinks = new ArrayList<>();
  final List<Script> queries = new ArrayList<>();

  /** The source's {@code map-headers} columns that a conversion may still give another type. */
  final Map<String, Consumer<Options>> retypable = new HashMap<>();

  /** For the condition of a split's default output, those of its other outputs. */
  final Map<String, Set<String>> complements = new HashMap<>();

  /** For the column that tells whether a lookup has matched, the whole table that it looked in. */
  final Map<String, TableRef> tablesLookedIn = new HashMap<>();

  Route(PipelineDraft pipeline) {
    this.pipeline = pipeline;
  }
}
