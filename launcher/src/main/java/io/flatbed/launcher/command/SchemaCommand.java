package io.flatbed.launcher.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
    description =
        "Prints the JSON Schema of a pipeline and of flatbed.yaml, for completion in editors.")
public final class SchemaCommand implements Runnable {
  @CommandLine.Option(
      names = "--pipeline",
      paramLabel = "PIPELINE",
      description = "Also covers the plugins beside this pipeline.")
  private @Nullable Path pipeline;

  private final Tools tools;

  public SchemaCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public void run() {
    tools.terminal().print(tools.catalog(pipeline).jsonSchema());
  }
}
