package io.flatbed.api;

import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.util.Optional;
import org.pf4j.ExtensionPoint;

/** Changes, adds or drops rows and columns. */
public interface Transform extends ExtensionPoint {
  /**
   * Resolves names against the incoming columns, for each pass and before a row moves: once for
   * each input, or after a {@link Gather} once for them all.
   *
   * @throws RejectedException if the delivery's columns are at fault
   * @throws PipelineException if the step's options are
   */
  Stage bind(Schema input, Context context) throws IOException;

  /**
   * The columns that it gives whatever comes in, if there are such. {@code flatbed check} follows
   * them through the later steps.
   */
  default Optional<Schema> declaredOutput() {
    return Optional.empty();
  }

  /**
   * Whether another process may bind it anew, for any share of the rows. Then what it does to a row
   * must rest on that row, its options and the placeholders alone: not on other rows, a connection,
   * or a row's line or number, which are not yet the true ones there. It is not finished there, and
   * defines nothing.
   */
  default boolean isIndependent() {
    return false;
  }
}
