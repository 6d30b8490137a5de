package io.flatbed.launcher.command;

import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.PastDelivery;
import io.flatbed.engine.PipelineText;
import io.flatbed.launcher.output.ResultText;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Shows a pipeline's past deliveries, and when its files' columns changed.")
public final class HistoryCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PIPELINE", description = "The pipeline's YAML file.")
  private Path pipeline = Path.of("");

  @CommandLine.Option(
      names = "--last",
      paramLabel = "N",
      description = "Shows only the latest N; by default 1000.")
  private int last = 1000;

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each delivery.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public HistoryCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    HistoryPage page =
        tools
            .engine()
            .history(
                PipelineText.inFile(tools.fileOf(pipeline, settings)),
                settings.settings(tools.terminal()),
                HistoryQuery.latest(Math.max(0, last)));
    if (page.deliveries().isEmpty() && page.next().isEmpty()) {
      tools.terminal().err().println("No deliveries yet.");
    }
    for (int index = page.deliveries().size() - 1; index >= 0; index--) {
      PastDelivery past = page.deliveries().get(index);
      tools
          .terminal()
          .print(
              json
                  ? past.toJson()
                  : Terminal.printable(ResultText.past(past.report(), past.change())));
    }
    return 0;
  }
}
