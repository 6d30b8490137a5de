package io.flatbed.core.support;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The threads of one engine, which all its pipelines share. There are as many as there is work for,
 * since a plugin may hang in one; for the same reason they do not keep the process alive.
 */
public final class Threads implements Executor, AutoCloseable {
  private final ExecutorService pool =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "flatbed-worker");
            thread.setDaemon(true);
            return thread;
          });

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  public <T> Future<T> start(Callable<T> work) {
    return pool.submit(work);
  }

  /**
   * Lets each thread end with its work. None is interrupted, which can corrupt an embedded
   * database.
   */
  @Override
  public void close() {
    pool.shutdown();
  }

  /** Throws what another thread threw if it is unchecked, and otherwise gives it to be thrown. */
  public static IOException rethrown(ExecutionException failure) {
    Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
    return failure.getCause() instanceof IOException checked ? checked : new IOException(failure);
  }
}
