package io.flatbed.api;

import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.util.List;

/**
 * A step that depends on something outside the pipeline, which {@code flatbed check} can look at.
 */
public interface Inspectable {
  /**
   * Looks without changing anything, and says what it found, a sentence or a script at a time.
   *
   * @throws FailedException if something cannot be reached, or is missing
   * @throws PipelineException if the step's options do not fit what is there
   */
  List<String> inspect(Environment environment) throws IOException;

  /**
   * For a sink of tables, which {@code flatbed check} does not open: compares the columns that will
   * reach it with what is there, and changes nothing.
   *
   * @throws PipelineException if they do not fit
   */
  default void inspect(Schema input, Context context) throws IOException {}
}
