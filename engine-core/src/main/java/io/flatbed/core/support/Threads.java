package io.flatbed.core.support;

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
}
