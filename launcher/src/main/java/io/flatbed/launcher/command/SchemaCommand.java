package io.flatbed.launcher.command;

import io.flatbed.launcher.output.JsonSchema;
import jakarta.inject.Inject;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
    description = "Prints the JSON Schema of a pipeline, for completion in editors.")
public final class SchemaCommand implements Runnable {
  @CommandLine.Option(
      names = "--pipeline",
      paramLabel = "PIPELINE",
      description = "Also covers the plugins beside this pipeline.")
  private @Nullable Path pipeline;

  private final Engine engine;

  @Inject
  SchemaCommand(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void run() {
    engine.terminal().print(JsonSchema.of(engine.plugins(pipeline).steps()));
  }
}
