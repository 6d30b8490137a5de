package io.flatbed.plugin.ssis.control;

import static java.util.Objects.requireNonNull;

import io.flatbed.plugin.ssis.control.Job.Start;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lays a package's tasks out in an order in which they may run. The file's own order means nothing.
 */
final class Jobs {
  /** The tasks that something holds, and what a task after it must wait for. */
  private record Span(List<Findings.Item> inside, Start next) {}

  private final List<Job> jobs = new ArrayList<>();

  private Jobs() {}

  static List<Job> of(Scope root) {
    Jobs all = new Jobs();
    all.add(root, Start.none());
    return all.jobs;
  }

  private Span add(Scope scope, Start given) {
    Task task = scope.tasks().get(0);
    if (task.isDisabled() && !task.settings().expressions().containsKey("Disable")) {
      // What follows a disabled task still runs.
      scope.item().became("nothing, since it is disabled");
      return new Span(List.of(), given);
    }
    Start start = Start.none().add(given);
    obstacleOf(task, scope).ifPresent(start.obstacles()::add);
    if (task.settings().number("TransactionOption") == 2) {
      scope.differs(Difference.TRANSACTION);
    }
    int first = jobs.size();
    Start next;
    if (EnumSet.of(Task.Kind.SEQUENCE, Task.Kind.FILE_LOOP, Task.Kind.OTHER_LOOP)
        .contains(task.kind())) {
      scope
          .item()
          .became(
              task.kind() == Task.Kind.FILE_LOOP
                  ? "files"
                  : task.kind() == Task.Kind.SEQUENCE ? "the order of its tasks" : "to do");
      next = addChildren(scope, start);
    } else {
      jobs.add(new Job(task, scope, start));
      next = Start.none().add(start);
      next.after().clear();
      next.after().add(scope.item());
    }
    next.obstacles().clear();
    List<Findings.Item> inside = jobs.subList(first, jobs.size()).stream().map(Job::item).toList();
    for (Task handler :
        task.settings().isSet("DisableEventHandlers") ? List.<Task>of() : task.handlers()) {
      Start onEvent = Start.none();
      if (handler.name().matches("OnError|OnTaskFailed")) {
        onEvent.failures().addAll(inside);
      } else {
        onEvent
            .obstacles()
            .add(
                new Obstacle(
                    "An event handler",
                    "it runs at the event " + handler.name() + "; make it a notifier, or a task"));
      }
      if (!inside.isEmpty()) {
        add(scope.within(handler, scope.item().part(handler.name(), "Event handler")), onEvent);
      }
    }
    return new Span(inside, next);
  }

  private static Optional<Obstacle> obstacleOf(Task task, Scope scope) {
    if (task.settings().expressions().containsKey("Disable")) {
      return Optional.of(
          new Obstacle(
              "A condition",
              "an expression disables " + task.name() + "; say that with values and if"));
    } else if (task.kind() == Task.Kind.OTHER_LOOP
        || (task.kind() == Task.Kind.FILE_LOOP
            && scope.tasks().stream().filter(outer -> outer.kind() == Task.Kind.FILE_LOOP).count()
                > 1)) {
      return Optional.of(
          new Obstacle(
              task.title(),
              "it runs in the loop "
                  + task.name()
                  + "; do that in SQL, or make a pipeline for each round"));
    }
    return Optional.empty();
  }

  private Start addChildren(Scope scope, Start start) {
    Task container = scope.tasks().get(0);
    Map<String, Span> done = new HashMap<>();
    Start next = Start.none().add(start);
    List<Task> waiting = new ArrayList<>(container.children());
    while (!waiting.isEmpty()) {
      Optional<Task> ready =
          waiting.stream()
              .filter(
                  child ->
                      into(child, container)
                          .allMatch(constraint -> done.containsKey(constraint.from())))
              .findFirst();
      Task child = ready.orElse(waiting.get(0));
      waiting.removeIf(other -> other.id().equals(child.id()));
      Scope own = scope.within(child, scope.item().part(child.name(), child.title()));
      List<Task.Constraint> constraints =
          into(child, container).filter(constraint -> done.containsKey(constraint.from())).toList();
      Start given =
          constraints.isEmpty() ? Start.none().add(start) : startOf(constraints, done, own);
      given.obstacles().addAll(start.obstacles());
      if (ready.isEmpty()) {
        given
            .obstacles()
            .add(
                new Obstacle(
                    "A package that is not valid",
                    "its constraints lead in a circle, or from nowhere; mend them in Visual"
                        + " Studio"));
      }
      Span span = add(own, given);
      done.put(child.id(), span);
      if (span.next().failures().equals(start.failures())) {
        next.after().addAll(span.next().after());
      }
    }
    return next;
  }

  private static Stream<Task.Constraint> into(Task child, Task container) {
    return container.constraints().stream()
        .filter(constraint -> constraint.to().equals(child.id()));
  }

  private static Start startOf(
      List<Task.Constraint> constraints, Map<String, Span> done, Scope scope) {
    Start start = Start.none();
    int onFailure = 0;
    for (Task.Constraint constraint : constraints) {
      Span before = requireNonNull(done.get(constraint.from()));
      if (constraint.on() == Task.Outcome.FAILURE) {
        start.failures().addAll(before.inside());
      } else {
        start.add(before.next());
      }
      onFailure +=
          constraint.on() == Task.Outcome.FAILURE || !before.next().failures().isEmpty() ? 1 : 0;
      if (constraint.on() == Task.Outcome.COMPLETION) {
        scope.differs(Difference.COMPLETION);
      }
      if (!constraint.expression().isBlank()) {
        start.conditions().add(new Job.Condition(constraint.expression(), scope));
      }
    }
    boolean anySuffices =
        constraints.size() > 1 && constraints.stream().anyMatch(Task.Constraint::suffices);
    if (constraints.stream().anyMatch(Task.Constraint::either)
        || (onFailure == 0
            ? anySuffices
            : onFailure < constraints.size() || start.failures().isEmpty())) {
      start
          .obstacles()
          .add(
              new Obstacle(
                  "A condition",
                  "it runs on any one of several constraints, or on a mix of success and failure;"
                      + " say that with needs, if and notify"));
    }
    return start;
  }
}
