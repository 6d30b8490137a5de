package io.flatbed.launcher.command;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.delivery.Preview;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.launcher.output.PreviewText;
import jakarta.inject.Inject;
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

  private final Engine engine;

  @Inject
  PreviewCommand(Engine engine) {
    this.engine = engine;
  }

  @Override
  public Integer call() throws IOException {
    Preview.Glimpse glimpse =
        engine
            .wire(engine.load(pipeline, settings), new RunOptions(true, false), result -> {})
            .getInstance(Preview.class)
            .of(file, Math.max(1, rows));
    engine.terminal().print(PreviewText.of(glimpse));
    return (glimpse.problems().isEmpty() ? Outcome.LOADED : Outcome.REJECTED).exitCode();
  }
}
