package io.flatbed.launcher.command;

import io.flatbed.engine.Project;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands {@code pause} and {@code resume}. */
public abstract class PauseCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROJECT", description = "The project's folder.")
  private Path folder = Path.of("");

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;
  private final boolean pauses;

  private PauseCommand(Tools tools, boolean pauses) {
    this.tools = tools;
    this.pauses = pauses;
  }

  @Override
  public Integer call() throws IOException {
    Project project = tools.project(folder, settings);
    project.setPaused(pauses);
    tools
        .terminal()
        .print(
            Terminal.printable(
                (pauses ? "Paused " : "Resumed ")
                    + String.join(", ", project.pipelines().keySet())
                    + "."));
    return 0;
  }

  @CommandLine.Command(
      description = "Keeps pipelines from being watched, or run with their project.")
  public static final class Pause extends PauseCommand {
    public Pause(Tools tools) {
      super(tools, true);
    }
  }

  @CommandLine.Command(description = "Lets paused pipelines go on.")
  public static final class Resume extends PauseCommand {
    public Resume(Tools tools) {
      super(tools, false);
    }
  }
}
