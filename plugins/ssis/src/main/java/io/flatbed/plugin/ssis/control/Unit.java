package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** A task's action in a pipeline of its own, until it finds a place in another's. */
final class Unit {
  final Job job;
  final PipelineDraft pipeline;
  Action action;

  /** Whether something is to happen once for all its files, which must then come together. */
  boolean once;

  /** Whether something is to happen for each of them. */
  boolean perFile;

  /** The old paths of the files that the package puts away. */
  final Set<String> moved = new HashSet<>();

  Unit(Job job, PipelineDraft pipeline, Action action) {
    this.job = job;
    this.pipeline = pipeline;
    this.action = action;
    perFile = isLooped() && seesOtherFiles();
  }

  boolean isLoad() {
    return action instanceof Action.Load && !job.handlesFailure();
  }

  boolean isLooped() {
    return pipeline.inputs().stream().anyMatch(InputFile::isLooped);
  }

  /** Whether it runs under just the conditions of another. */
  boolean runsLike(Unit other) {
    return pipeline.condition.equals(other.pipeline.condition);
  }

  boolean mentions(String connection, TableRef table) {
    return (action instanceof Action.Sql sql
            && new Script(sql.connection(), sql.script()).mentions(connection, table))
        || (action instanceof Action.Ask ask && ask.sql().mentions(table))
        || pipeline.queries().stream().anyMatch(query -> query.mentions(connection, table));
  }

  /** Whether its rows would be others if its files came together. */
  private boolean seesOtherFiles() {
    return pipeline.parts.stream()
            .flatMap(
                part ->
                    Stream.concat(
                        part.steps().stream(),
                        part.sinks().stream().flatMap(sink -> sink.steps.stream())))
            .anyMatch(step -> step.name().matches("aggregate|distinct"))
        || pipeline.sinks().stream()
            .anyMatch(
                sink ->
                    sink.target != null
                        ? mentions(sink.target.connection(), sink.target.table())
                        : !sink.sink.is("excel")
                            && sink.sink.options().has("overwrite")
                            && !sink.oldPath.contains("${file."));
  }

  void block(Obstacle obstacle) {
    pipeline.block(job.item(), obstacle);
    if (!(action instanceof Action.Load)) {
      action = new Action.Blocked();
    }
  }
}
