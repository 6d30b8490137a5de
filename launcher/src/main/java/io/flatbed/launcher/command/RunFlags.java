package io.flatbed.launcher.command;

import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.launcher.output.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The options of the commands that make deliveries. */
final class RunFlags {

  @CommandLine.Option(
      names = "--dry-run",
      description = "Does everything against the real target, and rolls it back.")
  private boolean dryRun;

  @CommandLine.Option(names = "--force", description = "Also loads what was seen or loaded before.")
  private boolean force;

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each delivery.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  /** Delivers the requests or, if there are none, all that is due. Gives the exit code. */
  int run(Tools tools, Path pipeline, List<DeliveryRequest> requests) throws IOException {
    try (Reporter reporter = new Reporter(tools.terminal(), json, dryRun)) {
      try (Run run =
          tools.load(pipeline, settings).begin(new RunOptions(dryRun, force), reporter)) {
        if (requests.isEmpty()) {
          run.deliverDue(tools.stop());
        } else {
          run.deliverAll(requests, tools.stop());
        }
      }
      reporter.sumUp();
      return reporter.exitCode();
    }
  }
}
