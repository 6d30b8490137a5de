package io.flatbed.launcher.command;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The parameter of a command that works on the project in this folder, unless it names another. */
final class ProjectFolder {
  @Parameters(
      arity = "0..1",
      paramLabel = "PROJECT",
      description = "The project's folder; by default this one.")
  private Path path = Path.of(".");

  Path path() {
    return path;
  }
}
