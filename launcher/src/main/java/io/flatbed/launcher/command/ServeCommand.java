package io.flatbed.launcher.command;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.console.Console;
import io.flatbed.launcher.output.Reporter;
import io.flatbed.launcher.terminal.Terminal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    description = "Does what watch does for a project, and serves its web console.")
public final class ServeCommand implements Callable<Integer> {
  @Mixin private final ProjectFolder folder = new ProjectFolder();

  @CommandLine.Option(
      names = "--port",
      paramLabel = "N",
      description = "By default 8080; 0 is any that is free.")
  private int port = 8080;

  @CommandLine.Option(
      names = "--host",
      paramLabel = "H",
      description = "The address to listen on; by default only this machine can connect.")
  private String host = "127.0.0.1";

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Tools tools;

  public ServeCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > 65_535) {
      throw new PipelineException("--port takes a number from 0 to 65535");
    }
    Terminal terminal = tools.terminal();
    new Console(
            tools.engine(),
            tools.project(folder.path(), settings),
            new Reporter(terminal, false, false, true).withoutBars(),
            line -> terminal.print(Terminal.printable(line)),
            terminal::warn)
        .serve(host, port, tools.stop());
    return 0;
  }
}
