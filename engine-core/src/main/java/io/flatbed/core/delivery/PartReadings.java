package io.flatbed.core.delivery;

import io.flatbed.api.Context;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.core.config.Part;
import io.flatbed.core.flow.Surroundings;
import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The inputs of one part in one pass, as its flow sees them. */
record PartReadings(PassState pass, List<Reading> readings, SinkOpener sinks)
    implements Surroundings {
  /** Opens a branch's sink, or what stands in for it. */
  interface SinkOpener {
    SinkWriter open(Part.Branch branch, Schema columns, Context context) throws IOException;
  }

  @Override
  public Context contextOfStep(ConfiguredStep<?> step, List<Integer> inputs) {
    return new StepContext(pass, step, StepContext.Role.STEP, at(inputs));
  }

  @Override
  public SinkWriter open(
      Part.Branch branch, Schema columns, List<Integer> inputs, boolean untouched)
      throws IOException {
    // The sinks of tables that one part opens act as one, and so get the same values.
    boolean asOne = branch.effects().stream().anyMatch(TableEffect.class::isInstance);
    StepContext.Role role =
        untouched ? StepContext.Role.SINK_OF_UNTOUCHED_ROWS : StepContext.Role.SINK;
    return pass.scope.own(
        sinks.open(
            branch,
            columns,
            new StepContext(pass, branch.sink(), role, asOne ? readings : at(inputs))));
  }

  @Override
  public List<@Nullable String> valuesOf(List<String> placeholders, List<Integer> inputs) {
    return placeholders.stream()
        .<@Nullable String>map(StepContext.valuesOf(at(inputs)).data()::get)
        .toList();
  }

  @Override
  public void turnTo(List<Integer> inputs) {
    Inputs all = pass.delivery.inputs();
    all.turnTo(
        all.areSeveral() && inputs.size() == 1
            ? Optional.of(readings.get(inputs.get(0)).input.name)
            : Optional.empty());
  }

  /** Opens each input for its columns. Of several, none stays open. */
  List<Schema> columns() throws IOException {
    List<Schema> columns = new ArrayList<>();
    for (int index = 0; index < readings.size(); index++) {
      turnTo(List.of(index));
      columns.add(readings.get(index).columns());
      pass.remarks.addColumns(columns.get(index).names());
      release(index);
    }
    return columns;
  }

  /**
   * Closes an input, unless it is the delivery's only one, and frees what its source holds unless
   * the next input needs that.
   */
  void release(int index) {
    if (pass.delivery.inputs().areSeveral()) {
      Reading reading = readings.get(index);
      reading.closeReader();
      if (index + 1 < readings.size()
          && !readings.get(index + 1).input.bytes.equals(reading.input.bytes)) {
        reading.input.bytes.scope.close();
      }
    }
  }

  private List<Reading> at(List<Integer> inputs) {
    return inputs.stream().map(readings::get).toList();
  }
}
