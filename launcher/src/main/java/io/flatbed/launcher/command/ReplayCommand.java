package io.flatbed.launcher.command;

import io.flatbed.engine.DeliveryRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Runs a delivery again from raw staging.")
public final class ReplayCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = "The pipeline's YAML file.")
  private Path pipeline = Path.of("");

  @Parameters(index = "1", paramLabel = "DELIVERY", description = "The earlier delivery's id.")
  private String delivery = "";

  @Mixin private final RunFlags flags = new RunFlags();

  private final Tools tools;

  public ReplayCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    return flags.run(
        tools, pipeline, List.of(new DeliveryRequest.Replay(delivery)), Optional.empty());
  }
}
