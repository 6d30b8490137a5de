package io.flatbed.launcher.command;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Feed;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Project;
import io.flatbed.engine.StepCatalog;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What every command works with.
 *
 * @param stop is cancelled when the process is to end
 */
public record Tools(Engine engine, Terminal terminal, Cancellation stop) {
  Feed load(Path target, SettingsOptions options) {
    return engine
        .load(PipelineText.inFile(fileOf(target, options)), options.settings(terminal))
        .feed();
  }

  Project project(Path folder, SettingsOptions options) {
    if (!Files.isDirectory(folder)) {
      throw new PipelineException(
          folder + " is not a folder; name a project's, and pick pipelines with --only");
    }
    Project project = engine.project(folder, options.settings(terminal));
    if (project.pipelines().isEmpty()) {
      throw new PipelineException(
          folder
              + ": the project lists no pipeline; add one, or correct pipelines in flatbed.yaml");
    }
    return options.only().isEmpty() ? project : project.only(options.only());
  }

  /** For a command that takes one pipeline, which may be picked from a project. */
  Path fileOf(Path target, SettingsOptions options) {
    if (options.only().isEmpty()) {
      return target;
    }
    if (options.only().size() > 1) {
      throw new PipelineException("this is for one pipeline at a time; give --only one name");
    }
    return project(target, options).pipelines().values().iterator().next().feed().file();
  }

  /** Prints what is wrong, and gives the exit code for it. */
  int complain(Diagnostic found) {
    terminal.err().println(found);
    return found.kind() == Diagnostic.Kind.MISTAKE
        ? PipelineException.EXIT_CODE
        : Outcome.FAILED.exitCode();
  }

  /** The installed plugins, with those beside a pipeline if one is given. */
  StepCatalog catalog(@Nullable Path pipeline) {
    return pipeline == null ? engine.catalog() : engine.catalog(pipeline);
  }
}
