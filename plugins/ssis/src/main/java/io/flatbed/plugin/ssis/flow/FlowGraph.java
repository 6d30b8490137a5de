package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataFlow;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who feeds whom in a data flow, and which columns are still wanted where. */
final class FlowGraph {
  /** A component, and one of its ports. */
  record End(Component component, Port port) {}

  private final Map<String, End> inputByOutput = new HashMap<>();
  private final Map<String, End> outputByInput = new HashMap<>();
  private final Map<String, Column> byLineage = new HashMap<>();
  private final Set<String> passedOver = new HashSet<>();
  private final List<Component> ordered = new ArrayList<>();
  private final Map<String, Set<String>> wantedAfter = new HashMap<>();

  FlowGraph(DataFlow flow) {
    Map<String, End> ends = new HashMap<>();
    for (Component component : flow.components()) {
      Stream.concat(component.inputs().stream(), component.outputs().stream())
          .forEach(port -> ends.put(port.id(), new End(component, port)));
      component
          .outputs()
          .forEach(
              output ->
                  output.columns().forEach(column -> byLineage.put(column.lineage(), column)));
    }
    for (DataFlow.Link link : flow.links()) {
      End from = ends.get(link.output());
      End to = ends.get(link.input());
      if (from == null
          || to == null
          || inputByOutput.put(link.output(), to) != null
          || outputByInput.put(link.input(), from) != null) {
        throw damaged();
      }
    }
    Set<String> placed = new HashSet<>();
    while (ordered.size() < flow.components().size()) {
      List<Component> ready =
          flow.components().stream()
              .filter(
                  component ->
                      !placed.contains(component.id())
                          && feeders(component).stream()
                              .allMatch(end -> placed.contains(end.component().id())))
              .toList();
      if (ready.isEmpty()) {
        throw damaged();
      }
      ready.forEach(component -> placed.add(component.id()));
      ordered.addAll(ready);
    }
  }

  static Obstacle damaged() {
    return new Obstacle(
        "A package that is not valid",
        "its parts do not fit together; mend it in Visual Studio, and import it again");
  }

  /** Each after those that feed it. */
  List<Component> inOrder() {
    return ordered;
  }

  List<Component> sources() {
    return ordered.stream().filter(component -> component.inputs().isEmpty()).toList();
  }

  Optional<End> reader(Port output) {
    return Optional.ofNullable(inputByOutput.get(output.id()));
  }

  Optional<End> feeder(Port input) {
    return Optional.ofNullable(outputByInput.get(input.id()));
  }

  List<End> feeders(Component component) {
    return component.inputs().stream().flatMap(input -> feeder(input).stream()).toList();
  }

  /** All that an output's rows may reach, in order. */
  List<Component> below(Port output) {
    Set<String> reached = new HashSet<>();
    reader(output).ifPresent(first -> reached.add(first.component().id()));
    List<Component> below = new ArrayList<>();
    for (Component component : ordered) {
      if (reached.contains(component.id())) {
        below.add(component);
        component
            .outputs()
            .forEach(next -> reader(next).ifPresent(end -> reached.add(end.component().id())));
      }
    }
    return below;
  }

  List<Component> below(Component component) {
    return component.outputs().stream().flatMap(output -> below(output).stream()).toList();
  }

  /** Whether anything is written by it, or by what it feeds. */
  boolean leadsSomewhere(Component component) {
    return Stream.concat(Stream.of(component), below(component).stream())
        .map(Component::kind)
        .anyMatch(
            kind ->
                kind.isDestination()
                    || kind == Component.Kind.COMMAND
                    || kind == Component.Kind.CACHE);
  }

  /** Whether a later component takes a column. */
  boolean isWantedAfter(Component component, String lineage) {
    return wantedAfter
        .computeIfAbsent(component.id(), id -> taken(below(component)).collect(Collectors.toSet()))
        .contains(lineage);
  }

  long takers(String lineage) {
    return taken(ordered).filter(lineage::equals).count();
  }

  /** Leaves an input's column out of all that follows. */
  void passOver(Column input) {
    passedOver.add(input.id());
    wantedAfter.clear();
  }

  List<Column> columnsOf(Port input) {
    return input.columns().stream().filter(column -> !passedOver.contains(column.id())).toList();
  }

  /** The column as its output declares it. */
  Column declared(String lineage) {
    return Optional.ofNullable(byLineage.get(lineage)).orElseThrow(FlowGraph::damaged);
  }

  boolean isText(String lineage) {
    return byLineage.containsKey(lineage) && declared(lineage).type().isText();
  }

  String nameOf(String lineage) {
    return byLineage.containsKey(lineage) ? declared(lineage).name() : "an unknown column";
  }

  private Stream<String> taken(List<Component> components) {
    return components.stream()
        .flatMap(component -> component.inputs().stream())
        .flatMap(input -> columnsOf(input).stream())
        .map(Column::lineage);
  }
}
