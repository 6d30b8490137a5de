package io.flatbed.api.convert;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Records;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Rejects;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversion bound to a column. It is safe for any thread. */
@FunctionalInterface
public interface Converter {
  /** Converts the column in a batch. A value that cannot be converted is rejected, and null. */
  Cells convert(Batch batch, Rejects rejects);

  /**
   * Converts one value from the pipeline itself, such as a default or a bound, with a converter
   * that was made for a text column at index 0.
   *
   * @throws PipelineException if the value does not convert
   */
  default @Nullable String constant(String text) {
    Records one = new Records(List.of(Cells.repeat(text, 1)), new long[1], List.of(), null);
    Rejects blamePipeline =
        (origin, problem) -> {
          throw new PipelineException(problem.column() + ": " + problem.message());
        };
    return convert(Batch.of(one, 0), blamePipeline).textOrNull(0);
  }
}
