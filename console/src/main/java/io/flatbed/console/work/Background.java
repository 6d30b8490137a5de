package io.flatbed.console.work;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The console's own threads, and what is said when their work goes wrong. */
public final class Background implements Executor, AutoCloseable {
  private final Engine engine;
  private final Consumer<String> warnings;
  private final Cancellation stop;
  private final ExecutorService pool =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("flatbed-console-%d").setDaemon(true).build());

  /** Work that may fail. */
  public interface Work {
    void run() throws IOException;
  }

  public Background(Engine engine, Consumer<String> warnings, Cancellation stop) {
    this.engine = engine;
    this.warnings = warnings;
    this.stop = stop;
  }

  /** It is cancelled when the process is to end. */
  public Cancellation stop() {
    return stop;
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  /** Does something after each pause, until the stop. */
  public void every(Duration pause, Work work) {
    execute(
        () -> {
          while (!stop.await(pause)) {
            try {
              work.run();
            } catch (IOException | RuntimeException e) {
              explain(e);
            }
          }
        });
  }

  public void atStop(Runnable work) {
    execute(
        () -> {
          if (stop.await(ChronoUnit.CENTURIES.getDuration())) {
            work.run();
          }
        });
  }

  /** Words for a page, which hold no values. The terminal gets the whole of a failure. */
  public String explain(Throwable error) {
    if (error instanceof CompletionException wrapped && wrapped.getCause() != null) {
      return explain(wrapped.getCause());
    } else if (error instanceof PipelineException) {
      return engine.explain(error);
    }
    warnings.accept(engine.explain(error));
    return error instanceof FailedException failure
        ? engine.redact(failure.summary())
        : "something went wrong on the server; its log says what";
  }

  /** No thread is interrupted, which can corrupt an embedded database. */
  @Override
  public void close() {
    stop.cancel();
    pool.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(pool);
  }
}
