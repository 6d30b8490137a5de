package io.flatbed.launcher.command;

import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Feed;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.Project;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Reports every mistake in a pipeline, and then checks its folder, connections and tables.")
public final class CheckCommand implements Callable<Integer> {

  @Parameters(paramLabel = "PIPELINE", description = SettingsOptions.TARGET)
  private Path file = Path.of("");

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public CheckCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    if (!Files.isDirectory(file)) {
      return check(tools.load(file, settings), file.toString(), "");
    }
    Project project = tools.project(file, settings);

    int exitCode = 0;
    for (Loaded loaded : project.pipelines().values()) {
      for (Diagnostic mistake : loaded.diagnostics()) {
        exitCode = Math.max(exitCode, tools.complain(mistake));
      }
      if (loaded instanceof Loaded.Valid valid) {
        exitCode = Math.max(exitCode, check(valid.feed(), valid.feed().name(), "  "));
      }
    }

    // It throws its mistakes.
    project.console();
    return exitCode;
  }

  private int check(Feed feed, String name, String indent) throws IOException {
    tools.terminal().print(Terminal.printable(name) + " has no mistakes in its YAML");
    int exitCode = 0;
    for (Diagnostic found : feed.check()) {
      if (found.kind() == Diagnostic.Kind.NOTE) {
        tools.terminal().print(indent + Terminal.printable(found.message()));
      } else {
        exitCode = Math.max(exitCode, tools.complain(found));
      }
    }
    return exitCode;
  }
}
