package io.flatbed.launcher.command;

import static java.util.stream.Collectors.joining;

import io.flatbed.engine.RunListener;
import io.flatbed.engine.Watch;
import io.flatbed.launcher.output.Reporter;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Loads the files of one or more pipelines as they arrive, and keeps their schedules, until"
            + " it is stopped.")
public final class WatchCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PIPELINE",
      description = "The pipelines' YAML files, or a project's folder.")
  private List<Path> pipelines = new ArrayList<>();

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each delivery.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public WatchCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Terminal terminal = tools.terminal();
    boolean isProject = pipelines.size() == 1 && Files.isDirectory(pipelines.get(0));
    RunListener listener = new Reporter(terminal, json, false, isProject).withoutBars();
    Watch watch =
        isProject
            ? tools.project(pipelines.get(0), settings).watch(listener)
            : tools
                .engine()
                .watch(
                    pipelines.stream().map(file -> tools.load(file, settings)).toList(), listener);
    terminal
        .err()
        .println("Watching " + pipelines.stream().map(Path::toString).collect(joining(", ")) + ".");
    watch.run(tools.stop());
    return 0;
  }
}
