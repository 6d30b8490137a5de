package io.flatbed.launcher;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.journal.Task;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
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
    Installation installation = new Installation(home.resolve("plugins"));
    // Another core makes ready what this thread will need, in the order in which it will.
    Executor ahead = Executors.newSingleThreadExecutor(Threads.daemons("flatbed-start"));
    Flatbed flatbed = new Flatbed(terminal, new EngineModule(installation, terminal), ahead);
    ahead.execute(installation::plugins);
    ahead.execute(Main::warmUp);
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endCleanly(flatbed, exitCode)));
    try {
      exitCode.complete(flatbed.run(arguments));
    } finally {
      exitCode.complete(Outcome.FAILED.exitCode());
    }
    System.exit(exitCode.join());
  }

  /** Every delivery formats numbers, writes JSON and takes a digest, each slow the first time. */
  private static void warmUp() {
    String number = String.format(Locale.ROOT, "%,d", 1);
    StoredJson.write(new Task.RecordHistory());
    Digests.of(number);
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
