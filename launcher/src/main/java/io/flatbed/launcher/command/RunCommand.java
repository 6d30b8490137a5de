package io.flatbed.launcher.command;

import io.flatbed.engine.DeliveryRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Loads the named files, or all that the pipeline's files match.")
public final class RunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = SettingsOptions.TARGET)
  private Path pipeline = Path.of("");

  @Parameters(index = "1..*", paramLabel = "FILE", description = "The files to load.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final RunFlags flags = new RunFlags();

  private final Tools tools;

  public RunCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    return flags.run(
        tools,
        pipeline,
        files.stream().<DeliveryRequest>map(DeliveryRequest.NamedFile::new).toList());
  }
}
