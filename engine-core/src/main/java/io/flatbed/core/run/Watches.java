package io.flatbed.core.run;

import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Watch;
import java.util.ArrayList;
import java.util.List;

/** Watches side by side. Each has a thread of its own, so that none holds up another. */
public final class Watches implements Watch {
  private final List<InboxWatch> watches = new ArrayList<>();

  public void add(InboxWatch watch) {
    watches.forEach(watch::runBeside);
    watches.add(watch);
  }

  @Override
  public void run(Cancellation cancellation) throws InterruptedException {
    List<Thread> threads =
        watches.stream()
            .map(
                watch -> new Thread(() -> watch.run(cancellation), "flatbed-watch-" + watch.name()))
            .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
