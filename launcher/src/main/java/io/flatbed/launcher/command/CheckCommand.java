package io.flatbed.launcher.command;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Feed;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Reports every mistake in a pipeline, and then checks its folder, connections and tables.")
public final class CheckCommand implements Callable<Integer> {

  @Parameters(paramLabel = "PIPELINE", description = "The pipeline's YAML file.")
  private Path file = Path.of("");

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public CheckCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    Feed feed = tools.load(file, settings);
    tools.terminal().print(file + " has no mistakes in its YAML");
    int exitCode = 0;
    for (Diagnostic found : feed.check()) {
      if (found.kind() == Diagnostic.Kind.NOTE) {
        tools.terminal().print(Terminal.printable(found.message()));
      } else {
        tools.terminal().err().println(found);
        exitCode =
            Math.max(
                exitCode,
                found.kind() == Diagnostic.Kind.MISTAKE
                    ? PipelineException.EXIT_CODE
                    : Outcome.FAILED.exitCode());
      }
    }
    return exitCode;
  }
}
