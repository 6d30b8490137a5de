package io.flatbed.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * A request, from any thread, that some work end soon. A delivery that has not begun to commit is
 * rolled back and reported as failed; one that has is finished.
 */
public final class Cancellation {
  private final CountDownLatch cancelled = new CountDownLatch(1);

  /** One that is not yet cancelled. */
  public Cancellation() {}

  /** Asks for the end, and returns at once. */
  public void cancel() {
    cancelled.countDown();
  }

  /** Whether the end has been asked for. */
  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Waits for at most so long, and tells whether the end has been asked for. */
  public boolean await(Duration longest) {
    return Uninterruptibles.awaitUninterruptibly(cancelled, longest);
  }
}
