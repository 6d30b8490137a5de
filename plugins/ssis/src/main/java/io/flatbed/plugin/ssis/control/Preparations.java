package io.flatbed.plugin.ssis.control;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.Statement;
import io.flatbed.plugin.ssis.sql.TableRef;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Moves the making and the emptying of a table into the delivery that fills it. As a task of its
 * own, an emptying would also run when no file has come, and the rows would be gone.
 */
final class Preparations {
  private final Plan plan;

  /** The sinks whose table the package makes. */
  private final Set<SinkDraft> made = new HashSet<>();

  private Preparations(Plan plan) {
    this.plan = plan;
  }

  static void move(Plan plan) {
    Preparations preparations = new Preparations(plan);
    preparations.forEachScript(preparations::moveCreations);
    preparations.forEachScript(preparations::moveEmptyings);
  }

  private void forEachScript(BiConsumer<Unit, Action.Sql> work) {
    for (Unit unit : plan.units()) {
      if (unit.action instanceof Action.Sql sql && !unit.job.handlesFailure()) {
        work.accept(unit, sql);
        boolean hasOwnSql =
            sql.statements().stream()
                .anyMatch(statement -> statement.kind() == Statement.Kind.OTHER);
        sql.statements()
            .removeIf(
                statement ->
                    statement.kind() == Statement.Kind.RESEED
                        ? unit.job.scope().project().trial
                        : statement.kind() == Statement.Kind.SETTING
                            && (!hasOwnSql || statement.sql().has("use")));
        if (sql.statements().isEmpty()) {
          if (unit.job.item().fate().isEmpty()) {
            unit.job.item().became("nothing, since it changes no row");
          }
          plan.remove(unit);
        }
      }
    }
  }

  private void moveCreations(Unit unit, Action.Sql sql) {
    for (Statement statement : List.copyOf(sql.statements())) {
      List<Unit> writers =
          statement.kind() == Statement.Kind.CREATE ? writers(unit, sql, statement) : List.of();
      Template script = statement.sql().template(false);
      if (!writers.isEmpty() && script.placeholders().isEmpty()) {
        for (Unit writer : writers) {
          writer.pipeline.members.add(unit.job.item());
          for (SinkDraft sink : sinks(writer, sql, statement)) {
            made.add(sink);
            sink.sink.options().entries().putIfAbsent("create", script);
          }
        }
        sql.statements().remove(statement);
        unit.job.item().became("create");
      }
    }
  }

  private void moveEmptyings(Unit unit, Action.Sql sql) {
    List<Statement> deletes =
        sql.statements().stream()
            .filter(statement -> statement.kind() == Statement.Kind.DELETE)
            .toList();
    // Tables that are emptied by DELETE may refer to each other, and can then only be replaced at
    // once.
    List<Unit> related =
        plan.units().stream()
            .filter(
                other ->
                    deletes.stream()
                        .anyMatch(statement -> writers(unit, sql, statement).contains(other)))
            .toList();
    if (deletes.size() > 1 && !related.isEmpty() && plan.merge(related).isEmpty()) {
      return;
    }
    for (Statement statement : List.copyOf(sql.statements())) {
      List<Unit> writers =
          EnumSet.of(Statement.Kind.TRUNCATE, Statement.Kind.DELETE, Statement.Kind.DROP)
                  .contains(statement.kind())
              ? writers(unit, sql, statement)
              : List.of();
      if (writers.isEmpty()
          || (statement.kind() == Statement.Kind.DROP
              && !made.containsAll(sinks(writers.get(0), sql, statement)))) {
        continue;
      }
      Optional<Unit> first =
          writers.stream().anyMatch(writer -> writer.pipeline.readsFiles())
              ? plan.merge(writers)
              : Optional.of(writers.get(0));
      if (first.isPresent()) {
        writers.stream()
            .filter(writer -> plan.has(writer) && !writer.equals(first.get()))
            .forEach(writer -> writer.pipeline.needs.add(first.get().pipeline));
        replace(unit, first.get(), sinks(first.get(), sql, statement));
        sql.statements().remove(statement);
      }
    }
  }

  private static void replace(Unit emptying, Unit load, List<SinkDraft> sinks) {
    Findings.Item item = emptying.job.item();
    PipelineDraft pipeline = load.pipeline;
    pipeline.members.add(item);
    load.perFile |= !emptying.job.loop().isEmpty();
    load.once |= emptying.job.loop().isEmpty() && (load.isLooped() || pipeline.inputs().size() > 1);
    item.differs(Difference.REPLACE);
    if (pipeline.rejects.has("allow") && !load.once) {
      // A sink that replaces takes no delivery with bad records.
      sinks
          .get(0)
          .before
          .add(
              emptying
                  .job
                  .scope()
                  .spell(
                      SqlScript.of(
                          "delete from " + requireNonNull(sinks.get(0).target).table().sql())));
      pipeline.files.withIf(pipeline.readsFiles(), "duplicates", "load").with("min-rows", 1);
      item.became("before");
      return;
    } else if (pipeline.rejects.entries().remove("allow") != null) {
      item.differs(Difference.REJECTS_REFUSED);
    }
    sinks.forEach(sink -> sink.sink.options().with("mode", "replace"));
    item.became("mode replace");
  }

  /** The loads that append to a statement's table, with nothing to see that table in between. */
  private List<Unit> writers(Unit unit, Action.Sql sql, Statement statement) {
    TableRef table = statement.table().orElseThrow();
    if (sql.statements().stream()
        .anyMatch(other -> other.kind() == Statement.Kind.OTHER && other.sql().mentions(table))) {
      return List.of();
    }
    return plan.after(unit).stream()
        .filter(
            load ->
                load.isLoad()
                    && load.runsLike(unit)
                    && (unit.job.loop().isEmpty() || unit.job.loop().equals(load.job.loop())))
        .filter(
            load ->
                !load.mentions(sql.connection(), table)
                    || (statement.kind() == Statement.Kind.CREATE && load.pipeline.readsFiles()))
        .filter(
            load ->
                !sinks(load, sql, statement).isEmpty()
                    && (statement.kind() == Statement.Kind.CREATE
                        || sinks(load, sql, statement).stream()
                            .allMatch(sink -> sink.mode().equals("append"))))
        .filter(
            load ->
                plan.between(unit, load).stream()
                    .noneMatch(
                        other ->
                            other.mentions(sql.connection(), table)
                                || other.action instanceof Action.Call))
        .toList();
  }

  private static List<SinkDraft> sinks(Unit load, Action.Sql sql, Statement statement) {
    return load.pipeline.sinks().stream()
        .filter(sink -> sink.writes(sql.connection(), statement.table().orElseThrow()))
        .toList();
  }
}
