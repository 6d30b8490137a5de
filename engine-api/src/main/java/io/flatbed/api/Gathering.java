package io.flatbed.api;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.PackedRows;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.SortKeys;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Gather} bound to one pass. It takes rows as a sink does, and after {@link #finish} it is
 * asked for its own. {@link Context#sorter}, {@link SortKeys} and {@link PackedRows} hold any
 * number of rows in bounded memory.
 */
public interface Gathering extends SinkWriter {
  /** The columns of the batches that {@link #next} returns. */
  Schema output();

  /**
   * Whether each row that it gives stands for many records, as a sum does. Every record that it
   * took then counts as loaded, and a problem with one of its rows rejects the delivery. Otherwise
   * each row keeps its origin, and a record whose rows it drops is filtered.
   */
  default boolean summarizes() {
    return false;
  }

  /**
   * Returns the next few thousand rows, or null at the end. Calls never overlap, but may come from
   * different threads.
   */
  @Nullable Batch next() throws IOException;
}
