package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;

/** A task's action in a pipeline of its own, until it finds a place in another's. */
final class Unit {
  final Job job;
  final PipelineDraft pipeline;
  Action action;

  /** Whether something is to happen once for all its files, which must then come together. */
  boolean once;

  /** Whether something is to happen for each of them. */
  boolean perFile;

  Unit(Job job, PipelineDraft pipeline, Action action) {
    this.job = job;
    this.pipeline = pipeline;
    this.action = action;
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

  void block(Obstacle obstacle) {
    pipeline.block(job.item(), obstacle);
    if (!(action instanceof Action.Load)) {
      action = new Action.Blocked();
    }
  }
}
