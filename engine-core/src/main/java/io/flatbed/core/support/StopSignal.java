package io.flatbed.core.support;

import com.google.common.util.concurrent.Uninterruptibles;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** The request to end the process. Deliveries that have not begun to commit are rolled back. */
@Singleton
public final class StopSignal {
  private final CountDownLatch requested = new CountDownLatch(1);

  @Inject
  StopSignal() {}

  public void request() {
    requested.countDown();
  }

  public boolean isRequested() {
    return requested.getCount() == 0;
  }

  /** Waits, and tells whether there is reason to go on. */
  public boolean sleep(Duration pause) {
    return !Uninterruptibles.awaitUninterruptibly(requested, pause);
  }
}
