package io.flatbed.core.flow;

import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.problem.Rejects;
import io.flatbed.core.step.BoundStep;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets the workers through a stage. One that is not concurrent gets a batch at a time, in input
 * order, and the worker that brought the batch then takes it on through the later stages.
 */
final class InTurn {
  private final BoundStep<Stage> stage;
  private final boolean concurrent;
  private final Lock lock = new ReentrantLock();
  private final Condition moved = lock.newCondition();
  private long next;
  private long firstFailed = Long.MAX_VALUE;

  InTurn(BoundStep<Stage> stage) {
    this.stage = stage;
    concurrent = stage.call(Stage::isConcurrent);
  }

  BoundStep<Stage> stage() {
    return stage;
  }

  /** The batches of a flow are numbered from 0, and each comes once. */
  Batch apply(long number, Batch batch, Rejects rejects) {
    if (!concurrent) {
      await(number);
    }
    Batch result = stage.call(part -> part.apply(batch, rejects));
    if (!concurrent) {
      announce(() -> next++);
    }
    return result;
  }

  /** Counts a batch that has no need of the stage. */
  void passBy(long number) {
    if (!concurrent) {
      await(number);
      announce(() -> next++);
    }
  }

  /**
   * Hears of a batch that will never come, or never leave, so that the later ones do not wait for
   * it.
   */
  void failed(long number) {
    announce(() -> firstFailed = Math.min(firstFailed, number));
  }

  private void await(long number) {
    lock.lock();
    try {
      while (next != number) {
        if (firstFailed < number) {
          throw new CancellationException();
        }
        moved.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  private void announce(Runnable change) {
    lock.lock();
    try {
      change.run();
      moved.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
