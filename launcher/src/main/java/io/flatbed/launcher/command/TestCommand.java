package io.flatbed.launcher.command;

import io.flatbed.api.report.Outcome;
import io.flatbed.engine.TestResult;
import io.flatbed.launcher.output.TestReport;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    description =
        "Runs each folder under a project's tests in a scratch copy, and compares tables and"
            + " files.")
public final class TestCommand implements Callable<Integer> {
  @Mixin private final ProjectFolder folder = new ProjectFolder();

  @CommandLine.Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Writes a JUnit XML report.")
  private @Nullable Path report;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public TestCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException {
    List<TestResult> results = new ArrayList<>();
    tools
        .project(folder.path(), settings)
        .test(
            result -> {
              results.add(result);
              tools.terminal().print(Terminal.printable(TestReport.text(result)));
            },
            tools.stop());
    long failed = results.stream().filter(result -> !result.passed()).count();
    tools.terminal().print((results.size() - failed) + " passed, " + failed + " failed");
    if (report != null) {
      TestReport.writeJunit(results, report);
    }
    return tools.stop().isCancelled() ? Outcome.FAILED.exitCode() : failed > 0 ? 1 : 0;
  }
}
