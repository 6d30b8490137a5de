package io.flatbed.launcher.command;

import io.flatbed.api.report.Report;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistoryEntry;
import io.flatbed.launcher.Terminal;
import io.flatbed.launcher.output.ColumnChange;
import io.flatbed.launcher.output.ResultJson;
import io.flatbed.launcher.output.ResultText;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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

  private final Engine engine;

  @Inject
  HistoryCommand(Engine engine) {
    this.engine = engine;
  }

  @Override
  public Integer call() throws IOException {
    // One more is read, as the one to compare the first with.
    List<HistoryEntry> entries =
        new History(engine.workspace(pipeline, settings).state(), new Disk(), engine.terminal())
            .latest(Math.max(last, last + 1));
    if (entries.isEmpty()) {
      engine.terminal().err().println("No deliveries yet.");
    }
    List<String> columns = List.of();
    for (int index = 0; index < entries.size(); index++) {
      Report report = entries.get(index).report();
      ColumnChange change = ColumnChange.between(columns, report.columns());
      columns = report.columns().isEmpty() ? columns : report.columns();
      if (index >= entries.size() - last) {
        engine
            .terminal()
            .print(
                json
                    ? ResultJson.line(report, change)
                    : Terminal.printable(ResultText.past(report, change)));
      }
    }
    return 0;
  }
}
