package io.flatbed.launcher;

import io.flatbed.core.plugin.Installation;
import java.nio.file.Path;
import java.util.List;

/** The process's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Terminal terminal = Terminal.ofProcess();
    // Drivers and plugins that print by themselves must not show a password either.
    System.setErr(terminal.err());
    Logging.configure(List.of(arguments).contains(Flatbed.DEBUG));
    Path home = Path.of(System.getProperty("flatbed.home", "."));
    System.exit(
        new Flatbed(new EngineModule(new Installation(home.resolve("plugins")), terminal))
            .run(arguments));
  }
}
