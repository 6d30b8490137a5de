package io.flatbed.launcher.command;

import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Feed;
import io.flatbed.engine.PreviewResult;
import io.flatbed.launcher.output.PreviewText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Shows the first rows after the steps, and how each header was matched.")
public final class PreviewCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = "The pipeline's YAML file.")
  private Path pipeline = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "The file; by default the first that matches.")
  private @Nullable Path file;

  @CommandLine.Option(
      names = "--rows",
      paramLabel = "N",
      description = "How many rows to show; by default 10.")
  private int rows = 10;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public PreviewCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    Feed feed = tools.load(pipeline, settings);
    int most = Math.max(1, rows);
    PreviewResult preview = file == null ? feed.preview(most) : feed.preview(file, most);
    tools.terminal().print(PreviewText.of(preview));
    return (preview.problems().isEmpty() ? Outcome.LOADED : Outcome.REJECTED).exitCode();
  }
}
