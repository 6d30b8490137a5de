package io.flatbed.launcher.command;

import io.flatbed.engine.Settings;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * The options with which any command that reads a pipeline or a project gives it values from
 * outside.
 */
final class SettingsOptions {
  static final String TARGET = "A pipeline's YAML file, or a project's folder.";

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

  @CommandLine.Option(
      names = "--env",
      paramLabel = "NAME",
      description = "The project's environment; by default FLATBED_ENV.")
  private @Nullable String env;

  @CommandLine.Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",",
      description = "Only these pipelines of a project.")
  private List<String> only = new ArrayList<>();

  Settings settings(Terminal terminal) {
    return new Settings(terminal.environment(), variables, connections, env);
  }

  List<String> only() {
    return only;
  }
}
