package io.flatbed.plugin.ssis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.Command;
import io.flatbed.api.Environment;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.ssis.draft.Findings;
import io.flatbed.plugin.ssis.draft.ProjectDraft;
import io.flatbed.plugin.ssis.project.ProjectTranslator;
import io.flatbed.plugin.ssis.read.PackageFinder;
import io.flatbed.plugin.ssis.write.ProjectFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

@Step(
    name = "import",
    doc = "Turns SSIS packages into a project, with a report of what is left to do.")
public record Import(
    @Option(value = "The .dtsx and .ispac files, or folders of them.", form = Option.Form.INLINE)
        List<Path> path,
    @Option("The folder to write the project to. Nothing in it is overwritten.") Path output,
    @Option(
            "Makes a project that runs on the embedded database, with tables from the packages' own"
                + " metadata.")
        boolean trial,
    @Option("Prints a line of JSON for each package.") boolean json)
    implements Command {

  public Import {
    if (path.isEmpty()) {
      throw new IllegalArgumentException("give a package, or the folder of an SSIS project");
    }
  }

  @Override
  public void run(Environment environment, OutputStream out) throws IOException {
    ProjectDraft project =
        ProjectTranslator.translate(PackageFinder.find(path, environment.folder()), trial);
    write(ProjectFiles.of(project));
    for (Findings findings : project.packages) {
      out.write(((json ? json(findings) : words(findings)) + "\n").getBytes(UTF_8));
    }
    String report = output.resolve("REPORT.md").toString();
    long unfinished =
        project.packages.stream()
            .filter(findings -> findings.result() != Findings.Result.COMPLETE)
            .count();
    if (unfinished > 0) {
      out.flush();
      throw new RejectedException(
          "incomplete",
          "%d of %d packages are not complete; %s says what is left"
              .formatted(unfinished, project.packages.size(), report));
    } else if (!json) {
      out.write(("Read " + report + " for what differs from SSIS.\n").getBytes(UTF_8));
    }
  }

  /** It writes nothing unless it can write all. */
  private void write(SortedMap<String, String> files) throws IOException {
    if (Files.exists(output) && !Files.isDirectory(output)) {
      throw new PipelineException(output + " is a file; give --output a folder");
    }
    files
        .keySet()
        .removeIf(name -> name.endsWith("/.gitkeep") && Files.exists(output.resolve(name)));
    for (String name : files.keySet()) {
      if (Files.exists(output.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        throw new PipelineException(output.resolve(name) + " exists; give --output another folder");
      }
    }
    Files.createDirectories(output.resolve("feeds"));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path target = output.resolve(file.getKey());
      Files.createDirectories(requireNonNull(target.getParent()));
      Files.write(target, file.getValue().getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
    }
  }

  private static String json(Findings findings) {
    ObjectNode line =
        new ObjectMapper()
            .createObjectNode()
            .put("package", findings.name())
            .put("file", findings.place())
            .put("result", findings.result().toString());
    findings.left().stream().map(Findings.Todo::text).forEach(line.putArray("left")::add);
    findings.pipelines().stream()
        .map(pipeline -> pipeline.name)
        .forEach(line.putArray("pipelines")::add);
    return line.toString();
  }

  private static String words(Findings findings) {
    List<Findings.Todo> left = findings.left();
    String detail =
        switch (findings.result()) {
          case COMPLETE -> "";
          case PARTIAL ->
              left.stream()
                  .map(Findings.Todo::kind)
                  .distinct()
                  .collect(joining(", ", "; to do: ", ""));
          case REFUSED -> "; " + left.get(0).text();
        };
    return (findings.place() + ": " + findings.result() + detail)
        .replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }
}
