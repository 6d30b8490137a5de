package io.flatbed.core.support;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;

/** Makes the engine's threads. */
public final class Threads {
  private Threads() {}

  /** Threads that do not keep the process alive, since a plugin may hang in one. */
  public static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Starts some work on such a thread. */
  public static <T> Future<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    daemons(name).newThread(task).start();
    return task;
  }

  /** Throws what another thread threw if it is unchecked, and otherwise gives it to be thrown. */
  public static IOException rethrown(ExecutionException failure) {
    Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
    return failure.getCause() instanceof IOException checked ? checked : new IOException(failure);
  }
}
