package io.flatbed.launcher.output;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Outcome;
import io.flatbed.core.commit.Result;
import io.flatbed.core.run.RunListener;
import io.flatbed.launcher.Terminal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Shows a run as it goes: a progress bar on a terminal, and each delivery's result. */
public final class Reporter implements RunListener, AutoCloseable {
  private final Terminal terminal;
  private final boolean json;
  private final boolean dryRun;
  private final boolean showsProgress;
  private final Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
  private @Nullable Progress progress;

  public Reporter(Terminal terminal, boolean json, boolean dryRun) {
    this(terminal, json, dryRun, terminal.isInteractive());
  }

  /** For pipelines that run side by side, whose bars would overwrite each other. */
  public static Reporter withoutProgress(Terminal terminal, boolean json) {
    return new Reporter(terminal, json, false, false);
  }

  private Reporter(Terminal terminal, boolean json, boolean dryRun, boolean showsProgress) {
    this.showsProgress = showsProgress;
    this.terminal = terminal;
    this.json = json;
    this.dryRun = dryRun;
  }

  @Override
  public void started(String file, long bytes, LongSupplier position) {
    close();
    if (showsProgress) {
      progress = new Progress(terminal, Path.of(file).getFileName().toString(), bytes, position);
    }
  }

  @Override
  public void finished(Result result) {
    close();
    outcomes.merge(result.report().outcome(), 1, Integer::sum);
    terminal.print(json ? ResultJson.line(result) : Terminal.printable(ResultText.of(result)));
  }

  /** Ends a run's output with its totals. */
  public void sumUp() {
    int deliveries = outcomes.values().stream().mapToInt(Integer::intValue).sum();
    if (deliveries == 0) {
      terminal.err().println("No new files.");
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
    if (progress != null) {
      progress.close();
      progress = null;
    }
  }
}
