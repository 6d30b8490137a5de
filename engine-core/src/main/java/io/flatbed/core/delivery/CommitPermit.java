package io.flatbed.core.delivery;

import io.flatbed.api.problem.FailedException;
import io.flatbed.engine.Cancellation;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Whether a delivery may still commit. One that has hung never may, and one that commits is never
 * given up.
 */
final class CommitPermit {
  private enum State {
    RUNNING,
    COMMITTING,
    ABANDONED
  }

  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);
  private final Cancellation cancellation;

  CommitPermit(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /** Fails if the delivery has been given up or cancelled. */
  void require() {
    if (isCancelled() || isAbandoned()) {
      throw new FailedException(
          "the run was stopped before this delivery committed; the next run loads it");
    }
  }

  /** Passes the point after which the delivery cannot be abandoned. */
  void use() {
    if (!state.compareAndSet(State.RUNNING, State.COMMITTING)) {
      require();
    }
  }

  /** Gives the delivery up, unless it has begun to commit. */
  boolean abandon() {
    return state.compareAndSet(State.RUNNING, State.ABANDONED);
  }

  boolean isAbandoned() {
    return state.get() == State.ABANDONED;
  }

  boolean isCancelled() {
    return cancellation.isCancelled();
  }
}
