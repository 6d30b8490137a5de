package io.flatbed.plugin.ssis.control;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.flow.FlowTranslator;
import io.flatbed.plugin.ssis.model.SsisPackage;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.PackageState;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns one package into pipelines. */
public final class PackageTranslator {
  private static final int MOST_TASKS = 500;
  private static final int FROM_PARENT_VARIABLE = 0;

  /** A pipeline that stands for another package, until all are there. */
  public record Call(PipelineDraft pipeline, String name, List<String> parameters) {}

  /** What the project must still know of a package. */
  public record Translated(Findings findings, List<Call> calls, Predicate<String> usesParameter) {}

  private final Plan plan = new Plan();
  private final Actions actions = new Actions();
  private final Map<Findings.Item, List<PipelineDraft>> byTask = new HashMap<>();
  private final Map<PipelineDraft, Set<String>> valuesOfConditions = new HashMap<>();

  private String loop = "";

  private PackageTranslator() {}

  public static Translated translate(SsisPackage source, Findings findings, ProjectDraft project) {
    PackageState state = new PackageState(source, project);
    PackageTranslator translator = new PackageTranslator();
    PipelineDraft whole = new PipelineDraft(findings.whole());
    if (source.root().all().count() > MOST_TASKS) {
      whole.block(
          findings.whole(),
          new Obstacle(
              "A package that is too large",
              "it has more than " + MOST_TASKS + " tasks; split it"));
    } else {
      Jobs.of(new Scope(state, List.of(source.root()), findings.whole())).forEach(translator::add);
      translator.arrange();
    }
    translator.plan.units().forEach(unit -> findings.pipelines().add(unit.pipeline));
    if (!source.configurations().isEmpty()) {
      findings.whole().differs(Difference.CONFIGURATION);
    }
    if (source.configurations().stream()
        .anyMatch(
            configuration -> configuration.number("ConfigurationType") == FROM_PARENT_VARIABLE)) {
      findings.pipelines().stream()
          .findFirst()
          .orElse(whole)
          .block(
              findings.whole(),
              new Obstacle(
                  "A variable",
                  "it takes a variable from the package that runs it; check the values that were"
                      + " written in"));
    }
    if (!whole.todo.isEmpty()) {
      findings.pipelines().add(whole);
    }
    return new Translated(
        findings,
        translator.plan.units().stream()
            .flatMap(
                unit ->
                    unit.action instanceof Action.Call call
                        ? Stream.of(new Call(unit.pipeline, call.name(), call.parameters()))
                        : Stream.empty())
            .toList(),
        state::hasUsed);
  }

  private void add(Job job) {
    if (!job.loop().equals(loop)) {
      // What a loop sets has another value in each round.
      job.scope().loop().ifPresent(job.scope()::forgetAllSetIn);
      loop = job.loop();
    }
    List<Unit> units = new ArrayList<>();
    List<Obstacle> obstacles = new ArrayList<>(job.start().obstacles());
    Set<String> values = new HashSet<>();
    String condition = "";
    try {
      condition = Conditions.translate(job, values);
    } catch (Obstacle obstacle) {
      obstacles.add(obstacle);
    }
    try {
      if (job.task().kind() == Task.Kind.DATA_FLOW) {
        job.scope().state().forgetCounts();
        FlowTranslator.translate(job.task(), job.scope())
            .forEach(pipeline -> units.add(new Unit(job, pipeline, new Action.Load())));
      } else {
        units.add(new Unit(job, new PipelineDraft(job.item()), actions.of(job)));
      }
    } catch (Obstacle obstacle) {
      obstacles.add(obstacle);
    }
    if (units.isEmpty()) {
      units.add(new Unit(job, new PipelineDraft(job.item()), new Action.Nothing()));
    }
    for (Unit unit : units) {
      job.start()
          .after()
          .forEach(earlier -> unit.pipeline.needs.addAll(byTask.getOrDefault(earlier, List.of())));
      unit.pipeline.condition = condition;
      valuesOfConditions.put(unit.pipeline, values);
      obstacles.forEach(unit::block);
      plan.add(unit);
    }
    byTask.put(job.item(), units.stream().map(unit -> unit.pipeline).toList());
  }

  private void arrange() {
    plan.units().stream()
        .filter(unit -> unit.action instanceof Action.Nothing)
        .forEach(plan::remove);
    Attachments attachments = new Attachments(plan);
    attachments.joinLoops();
    Preparations.move(plan);
    attachments.joinLoadsAfterSql();
    attachments.attachFollowers();
    attachments.attachForerunners();
    plan.units().forEach(this::makeTask);
    attachments.attachFailureHandlers();
    plan.units().forEach(this::addValues);
    for (Unit unit : plan.units()) {
      if (unit.action instanceof Action.Ask) {
        unit.job
            .item()
            .became(
                unit.job.item().fate().isEmpty()
                    ? "nothing, since nothing that was converted uses its value"
                    : "a query of one value");
        plan.remove(unit);
      }
    }
    plan.units().forEach(this::leaveLoop);
    plan.units().forEach(this::joinTasks);
    plan.units().forEach(PackageTranslator::finish);
  }

  private void makeTask(Unit unit) {
    if (unit.job.handlesFailure()) {
      return;
    } else if (unit.action instanceof Action.Sql sql) {
      unit.pipeline.run.add(sql.step(unit.job.scope()));
      unit.pipeline.scripts.add(new Script(sql.connection(), sql.script()));
      if (unit.job.scope().project().trial) {
        unit.job.item().differs(Difference.TRIAL_SQL);
      }
    } else if (unit.action instanceof Action.Notice notice) {
      unit.pipeline.run.add(notice.step());
      if (!notice.attachment().isEmpty()) {
        unit.block(
            new Obstacle(
                unit.job.task().title(),
                "it attaches a file that the data flow before it does not write; send it from the"
                    + " pipeline that does, with attach: outputs"));
      }
    }
  }

  /** A value is asked as a delivery begins, so nothing may have come between. */
  private void addValues(Unit unit) {
    if (unit.action instanceof Action.Ask) {
      return;
    }
    Set<String> wanted = new HashSet<>(valuesOfConditions.getOrDefault(unit.pipeline, Set.of()));
    wanted.addAll(unit.pipeline.placeholders());
    Options.templatesIn(unit.pipeline.notifiers)
        .forEach(template -> wanted.addAll(template.placeholders()));
    List<Unit> earlier = new ArrayList<>(plan.before(unit));
    Collections.reverse(earlier);
    Deque<Action.Ask> asks = new ArrayDeque<>();
    for (Unit asking : earlier) {
      if (asking.action instanceof Action.Ask ask
          && wanted.contains("value." + ask.name())
          && plan.between(asking, unit).stream()
              .allMatch(other -> other.action instanceof Action.Ask)
          && (asking.job.loop().equals(unit.job.loop()) || unit.once)) {
        asks.addFirst(ask);
        Options.templatesIn(ask.question())
            .forEach(template -> wanted.addAll(template.placeholders()));
        asking.job.item().became("values");
        unit.pipeline.members.add(asking.job.item());
      }
    }
    asks.forEach(ask -> unit.pipeline.values.with(ask.name(), ask.question()));
    if (wanted.stream()
        .anyMatch(
            name ->
                name.startsWith("value.")
                    && !unit.pipeline.values.has(name.substring("value.".length())))) {
      unit.block(
          new Obstacle(
              "A variable",
              "it uses a value that was asked for before other work; keep that value in a table,"
                  + " and ask for it under values"));
    }
  }

  /** What is still by itself in a loop would run once, where SSIS ran it for each file. */
  private void leaveLoop(Unit unit) {
    if (unit.job.loop().isEmpty() || unit.isLooped()) {
      return;
    } else if (unit.pipeline.readsFiles()
        && unit.job.scope().loop().orElseThrow().outputs().isEmpty()) {
      unit.job.item().differs(Difference.IDLE_LOOP);
    } else if (unit.pipeline.todo.isEmpty()) {
      unit.block(
          new Obstacle(
              "Work for each file",
              "it runs for each file of a loop, but fits into no delivery of one; do it in after,"
                  + " for all files, or in a notifier"));
    }
    plan.units().stream()
        .filter(
            load -> !unit.isLoad() && load.isLooped() && load.job.loop().equals(unit.job.loop()))
        .findFirst()
        .ifPresent(load -> plan.hand(unit, load, "to do"));
  }

  private void joinTasks(Unit unit) {
    plan.soleNeed(unit)
        .filter(
            earlier ->
                Stream.of(earlier, unit)
                    .allMatch(task -> !task.pipeline.run.isEmpty() && task.pipeline.todo.isEmpty()))
        .filter(
            earlier ->
                earlier.runsLike(unit)
                    && unit.pipeline.values.entries().isEmpty()
                    && earlier.pipeline.notifiers.equals(unit.pipeline.notifiers)
                    && plan.soleFollower(earlier).equals(Optional.of(unit)))
        .ifPresent(
            earlier -> {
              earlier.pipeline.run.addAll(unit.pipeline.run);
              earlier.pipeline.scripts.addAll(unit.pipeline.scripts);
              plan.hand(unit, earlier, "a step of a task");
            });
  }

  private static void finish(Unit unit) {
    PipelineDraft pipeline = unit.pipeline;
    if (unit.once || pipeline.inputs().size() > 1) {
      pipeline.files.with("together", true);
      unit.job.item().differs(Difference.TOGETHER);
      if (unit.perFile) {
        unit.block(
            new Obstacle(
                "Work for each file",
                "some of its work is for each file, and some once for all; choose, and take"
                    + " together or that work out"));
      }
    }
    if (!unit.moved.isEmpty()
        && !pipeline.inputs().stream()
            .allMatch(input -> unit.moved.contains(InputFile.key(input.oldPath())))) {
      unit.block(
          new Obstacle(
              "File System Task",
              "only some files of one delivery were put away, and archive takes all; have all sent"
                  + " each time, or take archive out"));
    }
    Set<String> modes =
        pipeline.tableSinks().stream().map(SinkDraft::mode).collect(Collectors.toSet());
    if (unit.once && modes.containsAll(Set.of("replace", "append")) && unit.moved.isEmpty()) {
      unit.block(
          new Obstacle(
              "Work for each file",
              "it replaces one table from all files and appends to another, which would get the old"
                  + " ones again; give files an archive"));
    }
    Set<String> placeholders = pipeline.placeholders();
    boolean countsTooEarly = placeholders.contains("read");
    Options.templatesIn(pipeline.notifiers)
        .forEach(template -> placeholders.addAll(template.placeholders()));
    if (countsTooEarly
        || (placeholders.contains("read") && pipeline.parts.size() != 1)
        || (!unit.isLooped() && placeholders.stream().anyMatch(name -> name.startsWith("file.")))) {
      unit.block(
          new Obstacle(
              "A variable",
              "it uses a file's name or a count of rows away from their delivery; move it into that"
                  + " pipeline's notify"));
    }
    if (unit.action instanceof Action.Call && !pipeline.condition.isEmpty()) {
      unit.block(
          new Obstacle(
              "A condition",
              "it runs a package on a condition; give that package's pipelines values and if"));
    }
  }
}
