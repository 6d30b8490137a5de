package io.flatbed.core.flow;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.data.Schema;
import io.flatbed.core.config.Part;
import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PartFlow} needs of whoever runs it. Inputs are given by their places in the part.
 */
public interface Surroundings {
  /**
   * The context of a step, or of a sink's {@code when}, through which the rows of these inputs go.
   */
  Context contextOfStep(ConfiguredStep<?> step, List<Integer> inputs);

  /**
   * Opens a branch's sink for the rows of these inputs, and sees that it is closed.
   *
   * @param untouched whether no step has changed the rows
   */
  SinkWriter open(Part.Branch branch, Schema columns, List<Integer> inputs, boolean untouched)
      throws IOException;

  /**
   * The values that these inputs give to some placeholders; null for one that they leave to the
   * sink.
   */
  List<@Nullable String> valuesOf(List<String> placeholders, List<Integer> inputs);

  /** Hears which input the work is on, so that a fault of a whole input can be laid at its door. */
  default void turnTo(List<Integer> inputs) {}
}
