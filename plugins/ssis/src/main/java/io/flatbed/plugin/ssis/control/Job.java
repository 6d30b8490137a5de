package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.LinkedHashSet;
import java.util.Set;

/** A task with nothing in it, and all that its containers and constraints say of when it runs. */
record Job(Task task, Scope scope, Start start) {
  /** An expression that must be true. */
  record Condition(String expression, Scope scope) {}

  /**
   * When a task starts.
   *
   * @param after the tasks that must have succeeded
   * @param failures those of which one must have failed
   * @param obstacles why that cannot be said in Flatbed
   */
  record Start(
      Set<Findings.Item> after,
      Set<Findings.Item> failures,
      Set<Condition> conditions,
      Set<Obstacle> obstacles) {
    static Start none() {
      return new Start(
          new LinkedHashSet<>(),
          new LinkedHashSet<>(),
          new LinkedHashSet<>(),
          new LinkedHashSet<>());
    }

    Start add(Start other) {
      after.addAll(other.after);
      failures.addAll(other.failures);
      conditions.addAll(other.conditions);
      obstacles.addAll(other.obstacles);
      return this;
    }
  }

  Findings.Item item() {
    return scope.item();
  }

  /** The id of its loop over files, or nothing. */
  String loop() {
    return scope.loop().map(Task::id).orElse("");
  }

  boolean handlesFailure() {
    return !start.failures.isEmpty();
  }
}
