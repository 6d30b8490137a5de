package io.flatbed.launcher.output;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Result;
import io.flatbed.engine.RunListener;
import io.flatbed.launcher.terminal.Terminal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Shows a run as it goes: a progress bar on a terminal, and each delivery's result. */
public final class Reporter implements RunListener, AutoCloseable {
  private final Terminal terminal;
  private final boolean json;
  private final boolean dryRun;
  private final boolean namesPipelines;

  private final Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
  private @Nullable Progress progress;
  private Runnable ofTheDelivery = this::endProgress;
  private int exitCode;
  private boolean hasWaited;

  public Reporter(Terminal terminal, boolean json, boolean dryRun, boolean namesPipelines) {
    this.namesPipelines = namesPipelines;

    this.terminal = terminal;
    this.json = json;
    this.dryRun = dryRun;
  }

  @Override
  public synchronized Runnable delivering(
      String pipeline, Optional<Path> file, long bytes, LongSupplier position) {
    ofTheDelivery =
        () -> file.ifPresentOrElse(read -> show(read, bytes, position), this::endProgress);
    ofTheDelivery.run();
    return () -> {};
  }

  @Override
  public synchronized Runnable transferring(Path file, long bytes, LongSupplier position) {
    show(file, bytes, position);
    return this::resume;
  }

  private synchronized void resume() {
    ofTheDelivery.run();
  }

  private void show(Path file, long bytes, LongSupplier position) {
    endProgress();
    if (terminal.isInteractive()) {
      progress =
          new Progress(
              terminal, Terminal.printable(file.getFileName().toString()), bytes, position);
    }
  }

  @Override
  public synchronized void finished(Result result) {
    ofTheDelivery = this::endProgress;
    endProgress();
    outcomes.merge(result.report().outcome(), 1, Integer::sum);
    exitCode = Math.max(exitCode, result.exitCode());
    terminal.print(
        json
            ? result.toJson()
            : Terminal.printable(
                (namesPipelines && result.report().file() != null
                        ? result.report().pipeline() + ": "
                        : "")
                    + ResultText.of(result)));
  }

  @Override
  public synchronized void waiting(String pipeline, String why) {
    endProgress();
    hasWaited = true;
    terminal.err().println(pipeline + " " + why);
  }

  /** For several deliveries at once, whose bars would draw over each other. */
  public RunListener withoutBars() {
    return new RunListener() {
      @Override
      public void waiting(String pipeline, String why) {
        Reporter.this.waiting(pipeline, why);
      }

      @Override
      public void finished(Result result) {
        Reporter.this.finished(result);
      }
    };
  }

  /** The highest of the results so far. */
  public int exitCode() {
    return exitCode;
  }

  /** Ends a run's output with its totals. */
  public void sumUp() {
    int deliveries = outcomes.values().stream().mapToInt(Integer::intValue).sum();
    if (deliveries == 0 && !hasWaited) {
      terminal.err().println("No new files or rows.");
    } else if (deliveries > 1 && !json) {
      terminal.print(
          deliveries
              + " deliveries: "
              + outcomes.entrySet().stream()
                  .map(count -> count.getValue() + " " + count.getKey())
                  .collect(joining(", ")));
    }
    if (dryRun) {
      terminal.err().println("This was a dry run: nothing was changed.");
    }
  }

  @Override
  public void close() {
    endProgress();
  }

  /** Takes away any bar, so that lines can be printed. */
  public synchronized void endProgress() {
    if (progress != null) {
      progress.close();
      progress = null;
    }
  }
}
