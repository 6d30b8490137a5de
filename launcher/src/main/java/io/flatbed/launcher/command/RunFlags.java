package io.flatbed.launcher.command;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Cluster;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Project;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.launcher.output.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  @CommandLine.Option(
      names = "--ignore-needs",
      description = "Also runs what its needs would hold.")
  private boolean ignoreNeeds;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  /** Delivers the requests or, if there are none, all that is due. Gives the exit code. */
  int run(Tools tools, Path pipeline, List<DeliveryRequest> requests, Optional<Cluster> cluster)
      throws IOException {
    RunOptions options = new RunOptions(dryRun, force, ignoreNeeds || dryRun, cluster);
    boolean isProject = Files.isDirectory(pipeline) && requests.isEmpty();
    try (Reporter reporter = new Reporter(tools.terminal(), json, dryRun, isProject)) {
      if (isProject) {
        Project project = tools.project(pipeline, settings);
        if (force && settings.only().isEmpty()) {
          throw new PipelineException(
              "--force would load again what every pipeline has loaded; pick some with --only");
        }
        List<Diagnostic> problems = project.run(options, reporter, tools.stop());
        reporter.endProgress();
        int exitCode = problems.stream().mapToInt(tools::complain).max().orElse(0);
        reporter.sumUp();
        return Math.max(exitCode, reporter.exitCode());
      }
      try (Run run = tools.load(pipeline, settings).begin(options, reporter)) {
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
