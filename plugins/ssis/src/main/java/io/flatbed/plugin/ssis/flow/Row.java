package io.flatbed.plugin.ssis.flow;

import io.flatbed.api.data.Names;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rows on one way through a data flow: the steps that they have taken, and their columns. */
final class Row {
  /** A column under its name in the pipeline. Several of a package's may be one. */
  record Field(String name, DataType type, boolean nullable) {
    Formula formula() {
      return Formula.column(name, type, nullable);
    }
  }

  /** The way that was taken out of a component that gives each row to just one of its outputs. */
  record Turn(String component, int way, int ways, Formula condition) {}

  final List<Step> steps = new ArrayList<>();
  final List<String> columns = new ArrayList<>();
  final Map<String, Field> fields = new LinkedHashMap<>();
  final List<Turn> turns = new ArrayList<>();

  /** How its table is to be written, if not by appending. */
  Options writing = Options.none();

  /** False for a query, whose columns the package lists in an order of its own. */
  boolean startsInOrder = true;

  /** Those of all ways from one source, so that ways can be joined again. */
  private final Set<String> takenNames;

  Row() {
    this(new HashSet<>());
  }

  private Row(Set<String> takenNames) {
    this.takenNames = takenNames;
  }

  Row copy() {
    Row copy = new Row(takenNames);
    copy.steps.addAll(steps);
    copy.columns.addAll(columns);
    copy.fields.putAll(fields);
    copy.turns.addAll(turns);
    copy.writing = writing;
    copy.startsInOrder = startsInOrder;
    return copy;
  }

  Row turning(Turn turn) {
    Row turned = copy();
    turned.turns.add(turn);
    turned.steps.add(Step.filter(turn.condition().code()));
    return turned;
  }

  Field field(String lineage) {
    return Optional.ofNullable(fields.get(lineage))
        .orElseThrow(
            () ->
                new Obstacle(
                    "A column from elsewhere",
                    "it uses a column that these rows do not have, such as an error's code; leave"
                        + " that out, or derive it"));
  }

  /** Adds a column under the wanted name, or one like it that matches no other. */
  String addColumn(String wanted) {
    String name =
        Naming.free(
            wanted.isBlank() ? "column" : wanted.strip(),
            taken -> takenNames.contains(Names.key(taken)));
    takenNames.add(Names.key(name));
    columns.add(name);
    return name;
  }

  /** Goes on with no columns, as after a step that makes them anew. */
  void forgetColumns() {
    columns.forEach(name -> takenNames.remove(Names.key(name)));
    columns.clear();
    fields.clear();
  }

  /** Keeps a column through such a step. */
  void keep(String name) {
    takenNames.add(Names.key(name));
    if (!columns.contains(name)) {
      columns.add(name);
    }
  }

  Field derive(String name, Formula formula) {
    steps.add(new Step("derive", Options.of(name, formula.code())));
    return new Field(name, formula.type(), formula.isNullable());
  }

  /** Whether no other of the package's columns is the same one here. */
  boolean owns(String lineage) {
    String name = field(lineage).name();
    return fields.values().stream().filter(field -> field.name().equals(name)).count() == 1;
  }

  /** Gives a column another value. */
  void replace(String lineage, Formula formula, boolean mayOverwrite) {
    String name = field(lineage).name();
    fields.put(lineage, derive(mayOverwrite && owns(lineage) ? name : addColumn(name), formula));
  }

  /** Leaves just some columns, in order, each from the one that is given for it. */
  void select(Map<String, String> wanted) {
    if (!isInOrder()
        || !List.copyOf(wanted.keySet()).equals(columns)
        || !List.copyOf(wanted.values()).equals(columns)) {
      steps.add(new Step("select", new Options(new LinkedHashMap<>(wanted))));
      columns.clear();
      columns.addAll(wanted.keySet());
    }
  }

  /** Whether {@link #columns} surely has the order that the steps give. */
  private boolean isInOrder() {
    return startsInOrder
        && steps.stream()
            .noneMatch(
                step ->
                    step.name().matches("derive|set|lookup|unpivot")
                        || "keep".equals(step.options().entries().get("unknown")));
  }

  /** Whether there is still one row for each record. */
  boolean isWhole() {
    return steps.stream()
        .allMatch(
            step ->
                step.name().matches("map-headers|derive|set|select|check|assert|sort")
                    || (step.is("lookup")
                        && !"all".equals(step.options().entries().get("several"))));
  }
}
