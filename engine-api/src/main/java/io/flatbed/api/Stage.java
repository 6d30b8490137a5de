package io.flatbed.api;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.util.function.BiFunction;

/** A {@link Transform} bound to one pass. */
public interface Stage {
  /** The columns of the batches that {@link #apply} returns. */
  Schema output();

  /**
   * Makes the outgoing rows of one batch. The rows of a rejected record travel on, so that later
   * steps can add what they find; the engine drops them before any sink writes.
   */
  Batch apply(Batch batch, Rejects rejects) throws IOException;

  /** Called once after the last batch, to reject what only the whole delivery shows. */
  default void finish(Rejects rejects) throws IOException {}

  /**
   * Whether {@link #apply} may be called from several threads at once, with batches in any order.
   * Otherwise one thread at a time calls it, in input order. The output keeps its order either way.
   */
  default boolean isConcurrent() {
    return false;
  }

  /**
   * Whether it changes something in the delivery's transaction. A record that then turns out bad
   * discards the pass, and with it the change.
   */
  default boolean hasEffects() {
    return false;
  }

  /** The most rows that one row can become. The engine makes batches smaller to match. */
  default int fanOut() {
    return 1;
  }

  /** A stage that keeps no state between batches, and so runs on all cores. */
  static Stage stateless(Schema output, BiFunction<Batch, Rejects, Batch> function) {
    return new Stage() {
      @Override
      public Schema output() {
        return output;
      }

      @Override
      public Batch apply(Batch batch, Rejects rejects) {
        return function.apply(batch, rejects);
      }

      @Override
      public boolean isConcurrent() {
        return true;
      }
    };
  }
}
