package io.flatbed.launcher.command;

import io.flatbed.engine.Settings;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The options with which any command that reads a pipeline gives it values from outside. */
final class SettingsOptions {
  @CommandLine.Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "Gives $${var:NAME} its value.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @CommandLine.Option(
      names = "--connections",
      paramLabel = "FILE",
      description = "A file of connections, which come before the pipeline's own.")
  private @Nullable Path connections;

  Settings settings(Terminal terminal) {
    return new Settings(terminal.environment(), variables, connections);
  }
}
