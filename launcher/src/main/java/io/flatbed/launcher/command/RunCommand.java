package io.flatbed.launcher.command;

import io.flatbed.engine.DeliveryRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Loads the named files, or all that the pipeline's files match.")
public final class RunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = SettingsOptions.TARGET)
  private Path pipeline = Path.of("");

  @Parameters(index = "1..*", paramLabel = "FILE", description = "The files to load.")
  private List<Path> files = new ArrayList<>();

  @CommandLine.Option(
      names = "--spark",
      paramLabel = "MASTER",
      description = "Has the Spark at SPARK_HOME run the steps that are independent.")
  private @Nullable String master;

  @Mixin private final RunFlags flags = new RunFlags();

  private final Tools tools;

  public RunCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    try (Spark spark = master == null ? null : Spark.at(master, System.getenv())) {
      return flags.run(
          tools,
          pipeline,
          files.stream().<DeliveryRequest>map(DeliveryRequest.NamedFile::new).toList(),
          Optional.ofNullable(spark));
    }
  }
}
