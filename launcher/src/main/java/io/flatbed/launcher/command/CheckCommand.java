package io.flatbed.launcher.command;

import com.google.inject.Injector;
import io.flatbed.api.Inspectable;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Outcome;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.inbox.Inbox;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Failures;
import io.flatbed.launcher.Terminal;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Reports every mistake in a pipeline, and then checks its folder, connections and tables.")
public final class CheckCommand implements Callable<Integer> {

  @Parameters(paramLabel = "PIPELINE", description = "The pipeline's YAML file.")
  private Path file = Path.of("");

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Engine engine;
  private final Set<String> said = new HashSet<>();
  private int exitCode;

  @Inject
  CheckCommand(Engine engine) {
    this.engine = engine;
  }

  @Override
  public Integer call() {
    Pipeline pipeline = engine.load(file, settings);
    Injector wired = engine.wire(pipeline, new RunOptions(true, false), result -> {});
    engine.terminal().print(file + " has no mistakes in its YAML");
    if (pipeline.files().path() != null) {
      look(
          () ->
              List.of(
                  pipeline.files().path()
                      + " matches "
                      + wired.getInstance(Inbox.class).list().size()
                      + " file(s)"));
    }
    try (RunEnvironment environment = wired.getInstance(RunEnvironment.class)) {
      for (ConfiguredStep<?> step : pipeline.allSteps()) {
        if (step.step() instanceof Inspectable inspectable) {
          look(() -> step.call(() -> inspectable.inspect(environment)));
        }
      }
    }
    return exitCode;
  }

  /** One thing that is wrong does not keep the others from being looked at. */
  private void look(ConfiguredStep.Call<List<String>> inspection) {
    try {
      inspection.call().stream()
          .filter(said::add)
          .map(Terminal::printable)
          .forEach(engine.terminal()::print);
    } catch (IOException | FailedException | PipelineException e) {
      exitCode =
          Math.max(
              exitCode,
              e instanceof PipelineException
                  ? PipelineException.EXIT_CODE
                  : Outcome.FAILED.exitCode());
      if (said.add(Failures.describe(e))) {
        engine.terminal().err().println(Failures.describe(e));
      }
    }
  }
}
