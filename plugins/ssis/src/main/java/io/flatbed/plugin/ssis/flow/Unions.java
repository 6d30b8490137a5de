package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Union All and Merge. Ways that a split or a lookup has parted become one again where they can.
 */
final class Unions {
  private Unions() {}

  static boolean isUnion(Component component) {
    return component.kind() == Component.Kind.UNION_ALL || component.kind() == Component.Kind.MERGE;
  }

  /** The rows of one input, with the columns of the output. */
  static Row renamed(Visit visit, Port input) {
    Row row = visit.row();
    Map<String, Row.Field> outputs = new LinkedHashMap<>();
    for (Column output : visit.output().columns()) {
      if (visit.isWanted(output.lineage())) {
        outputs.put(
            output.lineage(),
            input.columns().stream()
                .filter(
                    column -> column.reference("OutputColumnLineageID").equals(output.lineage()))
                .findFirst()
                .map(column -> row.field(column.lineage()))
                .orElseGet(
                    () ->
                        row.derive(
                            row.addColumn(output.name()),
                            Formula.whole("NULL", output.type(), true))));
      }
    }
    row.fields.clear();
    row.fields.putAll(outputs);
    return row;
  }

  /**
   * One way for several, on which each column takes its value from the way that a row would have
   * gone.
   */
  static Optional<Row> rejoined(List<Row> ways, FlowGraph graph) {
    int steps = Branches.commonStart(ways.stream().map(way -> way.steps).toList());
    int turns = Branches.commonStart(ways.stream().map(way -> way.turns).toList());
    if (ways.size() < 2
        || !areExclusive(ways)
        || !ways.stream().allMatch(way -> onlyAdds(way, steps, turns))) {
      return Optional.empty();
    }
    Row joined = ways.get(0).copy();
    joined.steps.subList(steps, joined.steps.size()).clear();
    joined.turns.subList(turns, joined.turns.size()).clear();
    List<Formula> conditions = new ArrayList<>();
    Set<Step> added = new LinkedHashSet<>();
    double share = 0;
    for (Row way : ways) {
      List<Row.Turn> own = way.turns.subList(turns, way.turns.size());
      conditions.add(own.stream().map(Row.Turn::condition).reduce(Formula::and).orElseThrow());
      share +=
          own.stream()
              .mapToDouble(turn -> 1.0 / turn.ways())
              .reduce(1, (one, other) -> one * other);
      way.steps.stream().skip(steps).filter(step -> !step.is("filter")).forEach(added::add);
      way.columns.forEach(joined::keep);
    }
    joined.steps.addAll(added);
    if (share < 1 - 1e-9) {
      joined.steps.add(Step.filter(conditions.stream().reduce(Formula::or).orElseThrow().code()));
    }
    for (String lineage : List.copyOf(joined.fields.keySet())) {
      List<Row.Field> fields = ways.stream().map(way -> way.field(lineage)).toList();
      if (fields.stream().map(Row.Field::name).distinct().count() > 1) {
        Column column = graph.declared(lineage);
        Formula value = fields.get(fields.size() - 1).formula();
        for (int index = fields.size() - 2; index >= 0; index--) {
          value =
              Formula.call(
                  "IF", column.type(), conditions.get(index), fields.get(index).formula(), value);
        }
        joined.fields.put(
            lineage,
            joined.derive(
                joined.addColumn(column.name()),
                Formula.whole(
                    value.code(), column.type(), fields.stream().anyMatch(Row.Field::nullable))));
      }
    }
    return Optional.of(joined);
  }

  private static boolean areExclusive(List<Row> ways) {
    return ways.stream()
        .allMatch(
            one ->
                ways.stream()
                        .filter(
                            other ->
                                one.turns.stream()
                                    .noneMatch(
                                        turn ->
                                            other.turns.stream()
                                                .anyMatch(
                                                    theirs ->
                                                        theirs.component().equals(turn.component())
                                                            && theirs.way() != turn.way())))
                        .count()
                    == 1);
  }

  /**
   * Whether a way's own steps can be taken by every row, since they only add columns and never
   * fail.
   */
  private static boolean onlyAdds(Row way, int steps, int turns) {
    List<Step> own = way.steps.subList(steps, way.steps.size());
    return own.stream().filter(step -> step.is("filter")).count() == way.turns.size() - turns
        && own.stream()
            .allMatch(
                step ->
                    switch (step.name()) {
                      case "filter", "set" -> true;
                      case "derive" ->
                          !step.options()
                              .entries()
                              .values()
                              .toString()
                              .matches(
                                  "(?s).*(\\b(NUMBER|DATE|TIMESTAMP|SUBSTRING|LEFT|RIGHT|REPEAT|ADD_\\w+)\\(|"
                                      + " [/%] ).*");
                      case "lookup" ->
                          step.options().has("missing")
                              && "first".equals(step.options().entries().get("several"));
                      default -> false;
                    });
  }
}
