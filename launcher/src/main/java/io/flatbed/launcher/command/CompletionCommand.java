package io.flatbed.launcher.command;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    description = "Prints completion for bash and zsh: source <(flatbed completion)")
public final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Tools tools;

  public CompletionCommand(Tools tools) {
    this.tools = tools;
  }

  @Override
  public void run() {
    tools.terminal().print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
  }
}
