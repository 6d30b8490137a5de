package io.flatbed.launcher.command;

import jakarta.inject.Inject;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    description = "Prints completion for bash and zsh: source <(flatbed completion)")
public final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Engine engine;

  @Inject
  CompletionCommand(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void run() {
    engine.terminal().print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
  }
}
