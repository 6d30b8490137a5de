package io.flatbed.launcher.output;

import io.flatbed.launcher.terminal.Terminal;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar with rate and time left. It appears only once a delivery has taken a moment. */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;
  private static final int LONGEST_NAME = 16;
  private static final int TICK_MILLIS = 250;
  private static final int MEGABYTE = 1_000_000;

  private final Terminal terminal;
  private final Timer timer = new Timer("flatbed-progress", true);
  private final long began = System.nanoTime();
  private @Nullable ProgressBar bar;
  private boolean closed;

  Progress(Terminal terminal, String name, long bytes, LongSupplier position) {
    this.terminal = terminal;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            show(name, bytes, position.getAsLong());
          }
        },
        2L * TICK_MILLIS,
        TICK_MILLIS);
  }

  private synchronized void show(String name, long bytes, long position) {
    if (closed) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(
                  name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME - 2) + ".." : name)
              .setInitialMax(bytes)
              .setUnit("MB", MEGABYTE)
              .showSpeed()
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(TICK_MILLIS)
              .continuousUpdate()
              .startsFrom(0, Duration.ofNanos(System.nanoTime() - began))
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    bar.stepTo(Math.min(position, bytes));
  }

  private synchronized void draw(String line) {
    if (!closed) {
      terminal.overwriteLine(line);
    }
  }

  @Override
  public void close() {
    ProgressBar shown;
    synchronized (this) {
      closed = true;
      shown = bar;
    }
    timer.cancel();
    if (shown != null) {
      shown.close();
      terminal.overwriteLine(" ".repeat(WIDTH));
      terminal.overwriteLine("");
    }
  }
}
