package io.flatbed.core.run;

import io.flatbed.core.commit.Result;
import java.util.function.LongSupplier;

/** Hears how a run goes. */
public interface RunListener {
  /** A file of so many bytes begins; the position may be polled from any thread. */
  default void started(String file, long bytes, LongSupplier position) {}

  void finished(Result result);
}
