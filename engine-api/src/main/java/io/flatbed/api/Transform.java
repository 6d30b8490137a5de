package io.flatbed.api;

import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import org.pf4j.ExtensionPoint;

/** Changes, adds or drops rows and columns. */
public interface Transform extends ExtensionPoint {
  /**
   * Resolves names against the incoming columns, once for each pass and before a row moves.
   *
   * @throws RejectedException if the delivery's columns are at fault
   * @throws PipelineException if the step's options are
   */
  Stage bind(Schema input, Context context) throws IOException;
}
