package io.flatbed.plugin.ssis.control;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives the tasks around a load their places in its pipeline. */
final class Attachments {
  private static final List<String> ON_SUCCESS = List.of("loaded", "partial");
  private static final List<String> ON_FAILURE = List.of("rejected", "failed");

  private final Plan plan;

  Attachments(Plan plan) {
    this.plan = plan;
  }

  /** The data flows of one loop are parts of one delivery. */
  void joinLoops() {
    Map<String, List<Unit>> loops =
        plan.units().stream()
            .filter(unit -> unit.isLoad() && unit.isLooped())
            .collect(
                Collectors.groupingBy(
                    unit -> unit.job.loop(), LinkedHashMap::new, Collectors.toList()));
    loops.values().forEach(plan::merge);
  }

  /**
   * SQL that changes rows before several loads of files can join them only if they are one
   * delivery.
   */
  void joinLoadsAfterSql() {
    for (Unit unit : plan.units()) {
      if (unit.action instanceof Action.Sql sql
          && sql.script().changesRows()
          && !unit.job.handlesFailure()) {
        List<Unit> followers = plan.followers(unit);
        if (followers.size() > 1
            && followers.stream()
                .allMatch(load -> load.isLoad() && !load.perFile && fitsDelivery(sql, load))) {
          plan.merge(followers);
        }
      }
    }
  }

  /** What follows a load: an archive, {@code after}, or a notifier. */
  void attachFollowers() {
    for (Unit load : plan.units()) {
      load.perFile |=
          load.isLooped()
              && plan.units().stream()
                  .anyMatch(
                      other ->
                          other.job.loop().equals(load.job.loop())
                              && !other.job.handlesFailure()
                              && (other.action instanceof Action.Sql
                                  || other.action instanceof Action.Notice
                                  || other.action instanceof Action.Ask));
      // Each delivery would write the workbook anew.
      load.once |=
          load.isLooped()
              && load.pipeline.sinks().stream()
                  .anyMatch(sink -> sink.sink.is("excel") && !sink.oldPath.contains("${file."));
    }
    for (Unit unit : plan.units()) {
      if (unit.job.handlesFailure()) {
        continue;
      } else if (unit.action instanceof Action.Move move) {
        putAway(unit, move);
      }
      plan.soleNeed(unit)
          .filter(load -> plan.has(unit) && canHost(load, unit))
          .ifPresent(load -> follow(unit, load));
    }
  }

  private void follow(Unit unit, Unit load) {
    PipelineDraft pipeline = load.pipeline;
    if (unit.action instanceof Action.Sql sql) {
      Template script = unit.job.scope().spell(sql.script());
      boolean counts = script.placeholders().contains("read");
      if (fitsDelivery(sql, load) && pipeline.notifiers.isEmpty() && !counts) {
        pipeline.tableSinks().get(pipeline.tableSinks().size() - 1).after.add(script);
        hand(unit, load, "after");
      } else if (counts || !unit.job.loop().isEmpty()) {
        pipeline.notifiers.add(on(ON_SUCCESS, sql.step(unit.job.scope())));
        hand(unit, load, "the notifier sql");
      }
    } else if (unit.action instanceof Action.Notice notice
        && (notice.attachment().isEmpty()
            || pipeline.sinks().stream()
                .map(sink -> InputFile.key(sink.oldPath))
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList()
                .equals(List.of(InputFile.key(notice.attachment()))))) {
      notice.step().options().withIf(!notice.attachment().isEmpty(), "attach", "outputs");
      pipeline.notifiers.add(on(ON_SUCCESS, notice.step()));
      hand(unit, load, "the notifier " + notice.step().name());
    }
  }

  /** SQL right before a load of files, as {@code before}. */
  void attachForerunners() {
    List<Unit> units = new ArrayList<>(plan.units());
    Collections.reverse(units);
    for (Unit unit : units) {
      Optional<Unit> host =
          plan.soleFollower(unit)
              .filter(
                  load ->
                      !unit.job.handlesFailure()
                          && canHost(load, unit)
                          && load.pipeline.readsFiles());
      if (host.isEmpty()
          || !(unit.action instanceof Action.Sql sql)
          || !fitsDelivery(sql, host.get())
          || mayChangeLookups(sql.script(), host.get())) {
        continue;
      }
      PipelineDraft pipeline = host.get().pipeline;
      if (pipeline.tableSinks().stream()
          .anyMatch(sink -> sql.script().mayEmpty(requireNonNull(sink.target).table()))) {
        if (unit.job.loop().isEmpty() && host.get().isLooped() && !pipeline.files.has("archive")) {
          // Only new files would be read after it.
          continue;
        }
        pipeline.files.with("duplicates", "load");
      }
      pipeline.tableSinks().get(0).before.add(0, unit.job.scope().spell(sql.script()));
      hand(unit, host.get(), "before");
    }
  }

  /** What runs when something has failed: a quarantine, or a notifier. */
  void attachFailureHandlers() {
    for (Unit unit :
        plan.units().stream()
            .filter(
                handler ->
                    handler.job.handlesFailure() && !(handler.action instanceof Action.Blocked))
            .toList()) {
      List<Unit> hosts =
          plan.units().stream()
              .filter(
                  host ->
                      !host.job.handlesFailure()
                          && !Collections.disjoint(
                              host.pipeline.members, unit.job.start().failures()))
              .toList();
      Optional<Step> notifier =
          unit.action instanceof Action.Sql sql
              ? Optional.of(sql.step(unit.job.scope()))
              : unit.action instanceof Action.Notice notice && notice.attachment().isEmpty()
                  ? Optional.of(notice.step())
                  : Optional.empty();
      List<Unit> readers =
          unit.action instanceof Action.Move move && !move.copies()
              ? hosts.stream().filter(host -> reads(host, move.source()) && !host.once).toList()
              : List.of();
      if (!unit.pipeline.condition.isEmpty() || (notifier.isEmpty() && readers.isEmpty())) {
        unit.block(
            new Obstacle(
                "What runs on a failure",
                "it runs when something has failed; do that in a notifier with when: [rejected,"
                    + " failed]"));
        continue;
      }
      readers.forEach(reader -> reader.pipeline.files.with("quarantine", "../quarantine/"));
      notifier.ifPresent(
          step -> hosts.forEach(host -> host.pipeline.notifiers.add(on(ON_FAILURE, step))));
      hosts.forEach(host -> host.pipeline.members.add(unit.job.item()));
      unit.job
          .item()
          .became(notifier.map(step -> "the notifier " + step.name()).orElse("quarantine"));
      plan.remove(unit);
    }
  }

  private void putAway(Unit unit, Action.Move move) {
    List<Unit> readers =
        plan.before(unit).stream().filter(load -> reads(load, move.source())).toList();
    List<SinkDraft> outputs =
        plan.after(unit).stream()
            .flatMap(load -> load.pipeline.sinks().stream())
            .filter(
                sink ->
                    move.deletes()
                        && InputFile.key(sink.oldPath).equals(InputFile.key(move.source())))
            .toList();
    if (outputs.size() == 1
        && unit.job.loop().isEmpty()
        && plan.after(unit).stream().noneMatch(Unit::isLooped)) {
      outputs.get(0).sink.options().with("overwrite", true).entries().remove("append");
      unit.job.item().became("overwrite");
      plan.remove(unit);
    } else if (!readers.isEmpty()
        && readers.get(readers.size() - 1).runsLike(unit)
        && plan.units().stream()
            .filter(load -> reads(load, move.source()))
            .allMatch(readers::contains)) {
      Unit last = readers.get(readers.size() - 1);
      readers.stream()
          .filter(reader -> !reader.equals(last))
          .forEach(reader -> last.pipeline.needs.add(reader.pipeline));
      Options files = last.pipeline.files;
      files
          .entries()
          .putIfAbsent(
              "archive",
              last.pipeline.inputs().size() > 1 ? Texts.literal("../archive/") : move.archive());
      files.entries().remove("archive-copy");
      last.moved.add(InputFile.key(move.source()));
      files.withIf(move.copies(), "archive-copy", true);
      unit.job.item().differs(Difference.ARCHIVE);
      plan.hand(unit, last, "archive");
    } else {
      unit.block(
          new Obstacle(
              unit.job.task().title(),
              "its file is not one that has just been loaded; do it in a command, or give the path"
                  + " where the file should be"));
    }
  }

  private static boolean reads(Unit load, Template path) {
    return load.pipeline.inputs().stream()
        .anyMatch(input -> InputFile.key(input.oldPath()).equals(InputFile.key(path)));
  }

  private static boolean canHost(Unit load, Unit guest) {
    return load.isLoad()
        && load.runsLike(guest)
        && (guest.job.loop().isEmpty()
            ? !load.perFile
            : guest.job.loop().equals(load.job.loop()) && !load.once);
  }

  private static boolean fitsDelivery(Action.Sql sql, Unit load) {
    return sql.script().fitsDelivery()
        && load.pipeline.connections().equals(List.of(sql.connection()));
  }

  /** A lookup may read before {@code before} has run, and outside its transaction. */
  private static boolean mayChangeLookups(SqlScript sql, Unit load) {
    return load.pipeline.queries().stream()
        .anyMatch(
            query ->
                sql.has("exec|execute") || query.sql().soleTable().map(sql::mentions).orElse(true));
  }

  private void hand(Unit unit, Unit load, String fate) {
    load.once |= unit.job.loop().isEmpty() && load.isLooped();
    if (load.pipeline.readsFiles()) {
      unit.job.item().differs(Difference.WITH_DELIVERY);
    }
    if (unit.action instanceof Action.Sql && unit.job.scope().project().trial) {
      unit.job.item().differs(Difference.TRIAL_SQL);
    }
    plan.hand(unit, load, fate);
  }

  private static Step on(List<String> outcomes, Step notifier) {
    return new Step(notifier.name(), Options.of("when", outcomes).withAll(notifier.options()));
  }
}
