package io.flatbed.launcher.command;

import com.google.inject.Injector;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.run.Run;
import io.flatbed.launcher.output.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The options of the commands that make deliveries. */
final class RunFlags {
  interface Work {
    int exitCodeOf(Run run) throws IOException;
  }

  @CommandLine.Option(
      names = "--dry-run",
      description = "Does everything against the real target, and rolls it back.")
  private boolean dryRun;

  @CommandLine.Option(names = "--force", description = "Also loads what was seen or loaded before.")
  private boolean force;

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each delivery.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  int run(Engine engine, Path pipeline, Work work) throws IOException {
    try (Reporter reporter = new Reporter(engine.terminal(), json, dryRun)) {
      Injector wired =
          engine.wire(engine.load(pipeline, settings), new RunOptions(dryRun, force), reporter);
      int exitCode = work.exitCodeOf(wired.getInstance(Run.class));
      reporter.sumUp();
      return exitCode;
    }
  }
}
