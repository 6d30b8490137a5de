package io.flatbed.core.flow;

import io.flatbed.api.Context;
import io.flatbed.api.Stage;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Schema;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import java.util.ArrayList;
import java.util.List;
import org.pf4j.ExtensionPoint;

/** A pipeline's transforms and validators, bound to the columns of one delivery. */
public record Stages(List<BoundStep<Stage>> stages, Schema output) {
  public static Stages bind(Pipeline pipeline, Schema source, Context context) {
    List<BoundStep<Stage>> stages = new ArrayList<>();
    if (!pipeline.formats().empty().isEmpty()) {
      stages.add(
          new BoundStep<>(pipeline.source(), EmptyWords.stage(source, pipeline.formats().empty())));
    }
    Schema schema = source;
    for (ConfiguredStep<ExtensionPoint> step : pipeline.steps()) {
      Schema input = schema;
      BoundStep<Stage> stage =
          new BoundStep<>(
              step,
              step.call(
                  () ->
                      step.step() instanceof Transform transform
                          ? transform.bind(input, context)
                          : new CheckStage(input, ((Validator) step.step()).bind(input, context))));
      stages.add(stage);
      schema = stage.call(Stage::output);
    }
    return new Stages(stages, schema);
  }
}
