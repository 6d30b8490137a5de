package io.flatbed.launcher;

import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Engine;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The process's entry point. */
public final class Main {
  private static final int SECONDS_TO_END = 20;

  private Main() {}

  public static void main(String[] arguments) {
    Terminal terminal = Terminal.ofProcess();
    // Drivers and plugins that print by themselves must not show a password either.
    System.setErr(terminal.err());
    Logging.configure(List.of(arguments).contains(Flatbed.DEBUG));
    Path home = Path.of(System.getProperty("flatbed.home", "."));
    Flatbed flatbed = new Flatbed(terminal, Engine.builder().plugins(home.resolve("plugins")));
    // Another core makes the engine ready while this one reads the command line and the pipeline.
    Thread ahead = new Thread(flatbed::warmUp, "flatbed-start");
    ahead.setDaemon(true);
    ahead.start();
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endCleanly(flatbed, exitCode)));
    try {
      exitCode.complete(flatbed.run(arguments));
    } finally {
      exitCode.complete(Outcome.FAILED.exitCode());
    }
    System.exit(exitCode.join());
  }

  /** After a signal, the command gets time to end. Past that the journal makes a hard end safe. */
  private static void endCleanly(Flatbed flatbed, CompletableFuture<Integer> exitCode) {
    if (!exitCode.isDone()) {
      flatbed.stop();
      Runtime.getRuntime()
          .halt(
              exitCode
                  .completeOnTimeout(Outcome.FAILED.exitCode(), SECONDS_TO_END, TimeUnit.SECONDS)
                  .join());
    }
  }
}
