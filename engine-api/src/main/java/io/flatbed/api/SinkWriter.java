package io.flatbed.api;

import io.flatbed.api.data.Batch;
import io.flatbed.api.problem.Rejects;
import java.io.Closeable;
import java.io.IOException;

/**
 * A {@link Sink} bound to one pass. Each batch goes through {@link #prepare} of every sink before
 * any sink writes it. After the last batch comes {@link #finish}, unless the pass is abandoned;
 * {@link #close} always comes, before the commit, and may come twice.
 */
public interface SinkWriter extends Closeable {
  /**
   * Rejects the rows that this sink cannot hold, and returns the batch in the form that {@link
   * #write} wants: converted, or encoded into a column of bytes. It is called from several threads
   * at once, with batches in any order.
   */
  default Batch prepare(Batch batch, Rejects rejects) {
    return batch;
  }

  /**
   * Writes a prepared batch, from which the rows of bad records are gone. One thread calls it, in
   * input order. A rejection here or in {@link #finish} discards the pass.
   */
  void write(Batch prepared, Rejects rejects) throws IOException;

  /** Writes whatever is still held. */
  default void finish(Rejects rejects) throws IOException {}

  @Override
  default void close() throws IOException {}
}
