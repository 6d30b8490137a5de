package io.flatbed.core.run;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Lets only a few of a process's pipelines work on one database at a time, so that they do not fill
 * its server.
 */
public final class DatabaseTurns {
  private static final int AT_ONCE = 4;

  private final Map<String, Semaphore> byAddress = new ConcurrentHashMap<>();

  /** One pipeline's place at a database. */
  Turn at(String address) {
    return new Turn(byAddress.computeIfAbsent(address, any -> new Semaphore(AT_ONCE, true)));
  }
}
