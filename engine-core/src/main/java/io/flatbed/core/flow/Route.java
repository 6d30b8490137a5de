package io.flatbed.core.flow;

import io.flatbed.api.Conditions;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Schema;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the way that rows take: some stages, and then a writer or further routes. It is
 * built once, by {@link PartFlow}.
 */
final class Route {
  /**
   * Where a route ends. Rows that go to a gather which passes them on have not yet reached a sink.
   */
  record End(BoundStep<SinkWriter> writer, boolean passesOn) {}

  /** The inputs whose rows come this way, by their places in the part. */
  final List<Integer> inputs;

  /** Whether its rows stand for many records. */
  final boolean summarized;

  /** The columns that are null in some rows only because their input lacked them. */
  final Set<String> absentFromSome = new TreeSet<>();

  final List<InTurn> stages = new ArrayList<>();
  final List<Route> branches = new ArrayList<>();
  Schema schema;
  @Nullable End end;

  /**
   * For a branch: which of the rows above it takes. With none, it takes all or, if it is {@link
   * #otherwise}, those that no other condition took.
   */
  @Nullable BoundStep<Conditions.Condition> when;

  boolean otherwise;

  Route(List<Integer> inputs, Schema schema, boolean summarized) {
    this.inputs = inputs;
    this.schema = schema;
    this.summarized = summarized;
  }

  void add(BoundStep<Stage> stage) {
    stages.add(new InTurn(stage));
    schema = stage.call(Stage::output);
  }

  Route branch() {
    Route branch = new Route(inputs, schema, summarized);
    branch.absentFromSome.addAll(absentFromSome);
    branches.add(branch);
    return branch;
  }

  /** A source has stages too, which stand before those of the steps. */
  int stagesOf(ConfiguredStep<?> step) {
    return (int) stages.stream().filter(stage -> stage.stage().step().equals(step)).count();
  }

  /** Its stages, and those of its branches. */
  Stream<InTurn> allStages() {
    return Stream.concat(stages.stream(), branches.stream().flatMap(Route::allStages));
  }

  /**
   * How many rows may start down it at once, so that a batch stays small however the stages
   * multiply rows.
   */
  int mostRows(int atTheEnd) {
    int rows =
        branches.stream().mapToInt(branch -> branch.mostRows(atTheEnd)).min().orElse(atTheEnd);
    for (InTurn stage : stages) {
      rows = Math.max(1, rows / Math.max(1, stage.stage().call(Stage::fanOut)));
    }
    return rows;
  }
}
