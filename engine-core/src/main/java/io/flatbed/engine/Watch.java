package io.flatbed.engine;

/** Delivers the files of some feeds as they arrive. */
public interface Watch {
  /**
   * Returns once it is cancelled and every feed has stopped. Each feed has a thread of its own,
   * holds its pipeline's lock, and tries again after a failure.
   */
  void run(Cancellation cancellation) throws InterruptedException;
}
