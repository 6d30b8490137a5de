package io.flatbed.api.convert;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A conversion bound to a column. It is safe for any thread. */
@FunctionalInterface
public interface Converter {
  /** Converts the column in a batch. A value that cannot be converted is rejected, and null. */
  Cells convert(Batch batch, Rejects rejects);

  /**
   * Converts one value, with a converter that was made for a column at index 0.
   *
   * @param objection makes the exception to throw for a value that does not convert
   */
  default @Nullable String convert(String text, Function<Problem, RuntimeException> objection) {
    return convert(
            Batch.of(List.of(Cells.repeat(text, 1))),
            (origin, problem) -> {
              throw objection.apply(problem);
            })
        .textOrNull(0);
  }

  /** Converts a value from the pipeline itself, such as a default, and blames that if it cannot. */
  default @Nullable String constant(String text) {
    return convert(
        text, problem -> new PipelineException(problem.column() + ": " + problem.message()));
  }
}
