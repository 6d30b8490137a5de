package io.flatbed.core.sort;

import java.util.concurrent.atomic.AtomicInteger;

/** The memory that all open sorters of the process share, in equal parts. */
public final class SortBudget {
  private static final long MOST_BYTES = 32L << 20;

  private final long bytes;
  private final AtomicInteger users = new AtomicInteger();

  public SortBudget() {
    this(Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 6));
  }

  public SortBudget(long bytes) {
    this.bytes = bytes;
  }

  void join() {
    users.incrementAndGet();
  }

  void leave() {
    users.decrementAndGet();
  }

  long share() {
    return bytes / Math.max(1, users.get());
  }
}
