package io.flatbed.plugin.unpivot;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

@Step(name = "unpivot", doc = "Turns groups of repeating columns into rows, one for each group.")
public record Unpivot(
    @Option("The columns that every new row gets.") List<String> keep,
    @Option("The name of the new column that says which group a row was.") String key,
    @Option("The columns of a group. With just one, every other column is a group of its own.")
        List<String> values,
    @Option("The groups spelled out: for each key, the header of each value.")
        Map<String, Map<String, String>> groups,
    @Option(value = "Whether a group with no value gives a row.", byDefault = "keep") Empty empty)
    implements Transform {

  /** What becomes of a group with no value. */
  public enum Empty {
    KEEP,
    DROP
  }

  public Unpivot {
    List<String> spelledOut =
        groups.values().stream().flatMap(group -> group.keySet().stream()).distinct().toList();
    values = values.isEmpty() ? spelledOut : values;
    if (values.isEmpty() || !values.containsAll(spelledOut)) {
      throw new IllegalArgumentException(
          "needs values, which must list each value that groups names");
    }
    List<String> output =
        Stream.of(keep, List.of(key), values).flatMap(List::stream).map(Names::key).toList();
    if (Set.copyOf(output).size() < output.size()) {
      throw new IllegalArgumentException(
          "keep, key and values name the new columns, so no name may come twice");
    }
  }

  @Override
  public Stage bind(Schema input, Context context) {
    List<Column> kept = keep.stream().map(input::column).toList();
    List<ColumnGroup> found = new GroupFinder(this, input, kept).find();
    context
        .remarks()
        .drift(
            found.stream()
                .flatMap(
                    group ->
                        values.stream()
                            .filter(value -> !group.columns().containsKey(value))
                            .map(value -> value + " " + group.key()))
                .toList(),
            List.of());
    found.forEach(
        group ->
            values.stream()
                .filter(group.columns()::containsKey)
                .forEach(
                    value ->
                        context
                            .remarks()
                            .matched(
                                requireNonNull(group.columns().get(value)).name(),
                                value + ", where " + key + " is " + group.key())));
    return new UnpivotStage(this, kept, found);
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
