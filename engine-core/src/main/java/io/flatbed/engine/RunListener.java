package io.flatbed.engine;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Hears how a run goes, on the thread that runs it. It must not throw. */
@FunctionalInterface
public interface RunListener {
  /**
   * A delivery begins.
   *
   * @param position how many of its file's bytes have been read; any thread may ask
   * @return what to run when it is decided, or has come to nothing
   */
  default Runnable delivering(
      String pipeline, Optional<Path> file, long bytes, LongSupplier position) {
    return () -> {};
  }

  /**
   * Something is due and is not delivered, since the pipeline is held or paused, or its {@code if}
   * is false.
   */
  default void waiting(String pipeline, String why) {}

  /**
   * A file begins to be fetched, sent or decrypted. This may come from another of the run's
   * threads.
   *
   * @param position how many of its bytes are through; any thread may ask
   * @return what to run when that ends
   */
  default Runnable transferring(Path file, long bytes, LongSupplier position) {
    return () -> {};
  }

  /**
   * A delivery has ended. So are told those that an earlier run left, and failures of the run
   * itself.
   */
  void finished(Result result);
}
