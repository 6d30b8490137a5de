package io.flatbed.launcher.command;

import io.flatbed.engine.FeedStatus;
import io.flatbed.launcher.output.StatusTable;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    description =
        "Shows how each pipeline of a project stands. It exits with 1 if any needs someone.")
public final class StatusCommand implements Callable<Integer> {
  @Mixin private final ProjectFolder folder = new ProjectFolder();

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each pipeline.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public StatusCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() {
    List<FeedStatus> statuses = tools.project(folder.path(), settings).status();
    if (json) {
      statuses.forEach(status -> tools.terminal().print(status.toJson()));
    } else {
      new StatusTable(statuses).printOn(tools.terminal());
    }
    return statuses.stream().anyMatch(FeedStatus::needsSomeone) ? 1 : 0;
  }
}
