package io.flatbed.plugin.ssis.write;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.init.spi.YamlWriter;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.InputFile;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PartDraft;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.scope.FilePaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The text of each of a project's files, by its path. */
public final class ProjectFiles {
  private ProjectFiles() {}

  public static SortedMap<String, String> of(ProjectDraft project) {
    SortedMap<String, String> files = new TreeMap<>(project.tables.scripts());
    for (Findings findings : project.packages) {
      findings
          .pipelines()
          .forEach(
              pipeline ->
                  files.put(file(pipeline), pipeline(pipeline, "From " + findings.place())));
    }
    project.extras.forEach(
        pipeline ->
            files.put(
                file(pipeline),
                pipeline(pipeline, "Makes the tables that the trial reads, with no rows.")));
    files.put("flatbed.yaml", settings(project));
    if (!project.trial && !project.connections.isEmpty()) {
      files.put(
          "connections.yaml",
          Layout.of(new Options(new LinkedHashMap<>(project.connections))).text());
    }
    files.put("inbox/.gitkeep", "");
    for (PipelineDraft pipeline : project.pipelines()) {
      if (String.valueOf(pipeline.files.entries().get("path"))
          .startsWith(FilePaths.INBOX + pipeline.name + "/")) {
        files.put("inbox/" + pipeline.name + "/.gitkeep", "");
      }
    }
    files.put("out/.gitkeep", "");
    files.put("REPORT.md", Report.of(project));
    return files;
  }

  private static String file(PipelineDraft pipeline) {
    return "feeds/" + pipeline.name + ".yaml";
  }

  private static String settings(ProjectDraft project) {
    return Layout.of(
            Options.of("pipelines", "feeds/*.yaml")
                // The embedded database cannot make a schema for two at once.
                .withIf(project.trial, "parallel", 1)
                .withIf(
                    !project.variables.isEmpty(),
                    "environments",
                    Options.of("imported", Options.of("vars", project.variables)))
                .with(
                    "defaults",
                    Options.of(
                        "rejects",
                        Options.of(
                            "path",
                            Template.parse(
                                "../rejects/${file.stem}_${time:yyyy_MM_dd_HH_mm_ss}.csv")))))
        .text();
  }

  private static String pipeline(PipelineDraft pipeline, String origin) {
    YamlWriter yaml = new YamlWriter().comment(origin);
    for (InputFile input : pipeline.inputs()) {
      yaml.comment(
          "It read "
              + (input.isLooped()
                  ? input.oldFolder().replaceFirst("\\\\*$", "\\\\") + input.mask()
                  : input.oldPath()));
    }
    pipeline.sinks().stream()
        .map(sink -> sink.oldPath)
        .filter(path -> !path.isEmpty())
        .distinct()
        .forEach(path -> yaml.comment("It wrote " + path));
    Options head =
        Options.of("name", pipeline.name)
            .withAny("todo", List.copyOf(pipeline.todo))
            .withAny("needs", pipeline.nearestNeeds().stream().map(need -> need.name).toList())
            .withIf(pipeline.onlyAfterNeeds, "only-after-needs", true)
            .withAny("files", pipeline.files)
            .withAny("formats", pipeline.formats)
            .withAny("values", pipeline.values)
            .withAny("if", pipeline.condition);
    head.entries().forEach((key, value) -> Layout.put(yaml, key, value));
    List<PartDraft> parts = pipeline.distinctParts();
    Options body =
        parts.size() == 1
            ? parts.get(0).options()
            : Options.none()
                .withAny("parts", parts.stream().map(part -> part(part, pipeline)).toList());
    body.withAny("run", pipeline.run)
        .withAny("rejects", pipeline.rejects)
        .withAny("notify", pipeline.notifiers)
        .entries()
        .forEach((key, value) -> Layout.put(yaml.gap(), key, value));
    return yaml.text();
  }

  private static Options part(PartDraft part, PipelineDraft pipeline) {
    InputFile input = part.input().orElseThrow();
    boolean hasOthers = pipeline.inputs().size() > 1;
    return Options.none()
        .withIf(hasOthers, "entry", input.mask())
        .withIf(hasOthers && input.isLooped(), "optional", true)
        .withAll(part.options());
  }
}
