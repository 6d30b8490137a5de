package io.flatbed.plugin.ssis.project;

import static java.util.Objects.requireNonNull;

import io.flatbed.plugin.ssis.control.PackageTranslator;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.read.PackageFile;
import io.flatbed.plugin.ssis.read.RefusedException;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns packages into one project. */
public final class ProjectTranslator {
  private static final String TRIAL_TABLES = "trial_tables";

  private final ProjectDraft project;

  private ProjectTranslator(boolean trial) {
    project = new ProjectDraft(trial);
  }

  public static ProjectDraft translate(List<PackageFile> files, boolean trial) {
    ProjectTranslator translator = new ProjectTranslator(trial);
    ProjectDraft project = translator.project;
    Calls.link(files.stream().flatMap(file -> translator.add(file).stream()).toList());
    project.pipelines().forEach(ProjectTranslator::refuseProgramsNearFiles);
    if (trial) {
      translator.silence();
    }
    translator.name();
    Folders.assign(project);
    project.packages.forEach(
        findings ->
            findings.pipelines().forEach(pipeline -> guard(pipeline, findings.pipelines())));
    if (trial) {
      translator.addTables();
    }
    return project;
  }

  private Optional<PackageTranslator.Translated> add(PackageFile file) {
    Findings findings = new Findings(file.name(), file.place());
    project.packages.add(findings);
    try {
      return Optional.of(PackageTranslator.translate(file.content().read(), findings, project));
    } catch (RefusedException e) {
      findings.refuse(requireNonNull(e.getMessage()));
    } catch (IOException e) {
      findings.refuse("it or a file of its project cannot be read; check its permissions");
    }
    return Optional.empty();
  }

  /** A trial reaches nothing outside its folder. */
  private void silence() {
    for (Findings findings : project.packages) {
      for (PipelineDraft pipeline : List.copyOf(findings.pipelines())) {
        boolean wasTask = !pipeline.run.isEmpty();
        Stream.of(pipeline.run, pipeline.notifiers)
            .forEach(steps -> steps.removeIf(step -> !step.is("sql")));
        pipeline.members.stream()
            .filter(member -> member.title().matches("(Send Mail|Execute Process) Task"))
            .forEach(member -> member.differs(Difference.TRIAL_QUIET));
        if (wasTask && pipeline.run.isEmpty() && pipeline.todo.isEmpty()) {
          findings.pipelines().remove(pipeline);
          project.pipelines().stream()
              .filter(other -> other.needs.remove(pipeline))
              .forEach(other -> other.needs.addAll(pipeline.needs));
        }
      }
    }
  }

  /** A program that fetches or takes away files would still use the old folders. */
  private static void refuseProgramsNearFiles(PipelineDraft pipeline) {
    boolean writesFiles = pipeline.sinks().stream().anyMatch(sink -> !sink.oldPath.isEmpty());
    for (PipelineDraft earlier : pipeline.ancestors()) {
      if (pipeline.readsFiles() && hasCommand(earlier.run)) {
        earlier.block(earlier.item, oldFolders());
      } else if (hasCommand(pipeline.run)
          && earlier.sinks().stream().anyMatch(sink -> !sink.oldPath.isEmpty())) {
        pipeline.block(pipeline.item, oldFolders());
      }
    }
    if (writesFiles && hasCommand(pipeline.notifiers)) {
      pipeline.block(pipeline.item, oldFolders());
    }
  }

  private static boolean hasCommand(List<Step> steps) {
    return steps.stream().anyMatch(step -> step.is("command"));
  }

  private static Obstacle oldFolders() {
    return new Obstacle(
        "Execute Process Task",
        "a program runs before files are read, or after they are written; point it at inbox or out,"
            + " and take this line out");
  }

  private void name() {
    Set<String> taken = new HashSet<>(Set.of(TRIAL_TABLES, "connections", "flatbed"));
    for (Findings findings : project.packages) {
      for (PipelineDraft pipeline : findings.pipelines()) {
        String wanted =
            Naming.word(
                findings.name() + (findings.pipelines().size() == 1 ? "" : " " + pipeline.name));
        pipeline.name = Naming.free(wanted, name -> !taken.add(name.toLowerCase(Locale.ROOT)));
        pipeline.members.forEach(member -> member.became("in " + pipeline.name));
      }
    }
  }

  /**
   * SSIS ran all of a package each time. Here a load runs when its file comes, and the rest must
   * keep in step.
   */
  private static void guard(PipelineDraft pipeline, List<PipelineDraft> siblings) {
    Set<PipelineDraft> ancestors = pipeline.ancestors();
    boolean loads =
        pipeline.readsFiles()
            && pipeline.sinks().stream()
                .anyMatch(sink -> sink.target != null || !sink.oldPath.isEmpty());
    if (!pipeline.readsFiles() && ancestors.stream().anyMatch(PipelineDraft::readsFiles)) {
      pipeline.onlyAfterNeeds = true;
      pipeline.item.differs(Difference.AFTER_NEEDS);
    }
    for (PipelineDraft earlier : ancestors) {
      for (SinkDraft sink : pipeline.readsFiles() ? pipeline.tableSinks() : List.<SinkDraft>of()) {
        SinkDraft.Target target = requireNonNull(sink.target);
        if (!empties(pipeline, target) && empties(earlier, target) && earlier.todo.isEmpty()) {
          earlier.block(
              earlier.item,
              new Obstacle(
                  "A table that is emptied apart from its load",
                  "it may empty %s, which %s fills only when a new file comes; make that sink replace the table, or move this SQL to its before"
                      .formatted(target.table(), pipeline.name)));
        }
      }
      if (loads
          && earlier.todo.isEmpty()
          && earlier.scripts.stream().anyMatch(script -> script.sql().changesRows())
          && earlier.ancestors().stream().noneMatch(PipelineDraft::readsFiles)) {
        earlier.block(
            earlier.item,
            new Obstacle(
                "SQL that is apart from its load",
                "it changes rows before "
                    + pipeline.name
                    + " loads, and would do so also when no file has come; move it to that"
                    + " pipeline's before, or take this line out if it is harmless"));
      }
      if (!pipeline.todo.isEmpty()
          && siblings.contains(earlier)
          && earlier.todo.isEmpty()
          && earlier.scripts.stream()
              .anyMatch(script -> script.sql().has("delete|truncate|drop"))) {
        earlier.todo.add(
            "This clears the way for "
                + pipeline.name
                + ", which is unfinished; finish that, and take this line out");
      }
    }
  }

  private static boolean empties(PipelineDraft pipeline, SinkDraft.Target target) {
    return pipeline.scripts.stream().anyMatch(script -> script.mayEmpty(target))
        || pipeline.tableSinks().stream()
            .anyMatch(
                sink ->
                    (sink.writes(target.connection(), target.table())
                            && sink.mode().equals("replace"))
                        || sink.before.stream()
                            .anyMatch(
                                sql -> SqlScript.of(sql.toString()).mayEmpty(target.table())));
  }

  private void addTables() {
    List<String> scripts = project.tables.scriptsToRunFirst();
    if (!scripts.isEmpty()) {
      PipelineDraft tables = new PipelineDraft(new Findings(TRIAL_TABLES, "").whole());
      tables.run.add(new Step("sql", Options.of("run", String.join("\n", scripts))));
      // It runs each time, so only those may need it that wait for nothing else.
      project.pipelines().stream()
          .filter(pipeline -> !pipeline.queries().isEmpty() || !pipeline.scripts.isEmpty())
          .flatMap(pipeline -> Stream.concat(Stream.of(pipeline), pipeline.ancestors().stream()))
          .filter(pipeline -> pipeline.needs.isEmpty())
          .toList()
          .forEach(pipeline -> pipeline.needs.add(tables));
      project.extras.add(tables);
    }
  }
}
