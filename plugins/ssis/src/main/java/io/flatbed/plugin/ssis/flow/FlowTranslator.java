package io.flatbed.plugin.ssis.flow;

import static java.util.Objects.requireNonNull;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Naming;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.PipelineDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataFlow;
import io.flatbed.plugin.ssis.model.Task;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows each source's rows through a data flow, and makes a pipeline of them. */
public final class FlowTranslator {
  private static final int MOST_WAYS = 32;
  private static final int MOST_COMPONENTS = 500;

  private final FlowGraph graph;
  private final Scope task;
  private final ErrorOutputs errors;
  private final Map<String, Scope> scopes = new HashMap<>();

  private FlowTranslator(DataFlow flow, Scope task) {
    this.task = task;
    graph = new FlowGraph(flow);
    errors = new ErrorOutputs(graph);
    graph
        .inOrder()
        .forEach(
            component ->
                scopes.put(
                    component.id(),
                    task.at(task.item().part(component.name(), component.title()))));
  }

  /** What is not converted is a todo of the pipeline, which is drafted around it. */
  public static List<PipelineDraft> translate(Task dataFlow, Scope scope) {
    if (dataFlow.flow().components().size() > MOST_COMPONENTS) {
      throw new Obstacle(
          "A package that is too large",
          "it has more than " + MOST_COMPONENTS + " components; split it");
    } else if (dataFlow.settings().expressions().keySet().stream()
        .anyMatch(property -> property.startsWith("["))) {
      throw new Obstacle(
          "A property that changes",
          "an expression sets a component's column or output; write that value in");
    }
    return new FlowTranslator(dataFlow.flow(), scope).pipelines();
  }

  private List<PipelineDraft> pipelines() {
    Set<String> joinedIn = new HashSet<>();
    for (Component component : graph.inOrder()) {
      MergeJoins.referenceSide(component, graph).stream()
          .flatMap(side -> side.chain().stream())
          .forEach(
              part -> {
                joinedIn.add(part.id());
                scope(part).item().became("what " + component.name() + " looks in");
              });
    }
    List<Route> routes = new ArrayList<>();
    for (Component source : graph.sources()) {
      if (!joinedIn.contains(source.id()) && !fillsCache(source)) {
        routes.add(follow(source));
      }
    }
    for (Component component : graph.inOrder()) {
      if (scope(component).item().fate().isEmpty()) {
        scope(component)
            .item()
            .became(
                graph.inOrder().stream()
                        .anyMatch(
                            other ->
                                other.kind() == Component.Kind.SLOWLY_CHANGING_DIMENSION
                                    && graph.below(other).contains(component))
                    ? "part of the table's mode"
                    : "nothing, since no converted row reaches it");
      }
    }
    return joined(routes);
  }

  private boolean fillsCache(Component source) {
    List<Component> below = graph.below(source);
    if (source.kind() != Component.Kind.DATABASE_SOURCE
        || below.size() != 1
        || below.get(0).kind() != Component.Kind.CACHE) {
      return false;
    }
    Lookups.fillCache(source, below.get(0), scope(source), scope(below.get(0)));
    return true;
  }

  private Route follow(Component source) {
    Route route = new Route(new PipelineDraft(task.item()));
    route.pipeline.name = graph.sources().size() > 1 ? source.name() : task.item().name();
    Map<String, List<Row>> arrivals = new HashMap<>();
    Set<String> reached =
        graph.below(source).stream().map(Component::id).collect(Collectors.toSet());
    for (Component component : graph.inOrder()) {
      boolean isSource = component.id().equals(source.id());
      if (!isSource && !reached.contains(component.id())) {
        continue;
      }
      for (Row row : isSource ? List.of(new Row()) : waysInto(component, arrivals, route)) {
        Visit visit = new Visit(component, row, route, graph, scope(component));
        List<Visit.Exit> exits = pass(visit);
        errors.translate(visit, this::scope);
        for (Visit.Exit exit : exits) {
          graph
              .reader(exit.output())
              .ifPresent(
                  end ->
                      arrivals
                          .computeIfAbsent(end.port().id(), any -> new ArrayList<>())
                          .add(exit.row()));
          if (exit.row().steps.size() > route.unfinished.size()) {
            route.unfinished = List.copyOf(exit.row().steps);
          }
        }
        if (!graph.leadsSomewhere(source)
            && graph.below(component).isEmpty()
            && !exits.isEmpty()
            && route.pipeline.todo.isEmpty()) {
          FileDestinations.show(
              new Visit(component, exits.get(0).row(), route, graph, scope(component)),
              Naming.word(route.pipeline.name)
                  + (route.sinks.isEmpty() ? "" : "_" + (route.sinks.size() + 1)));
        }
      }
    }
    if (route.sinks.isEmpty() && route.pipeline.todo.isEmpty()) {
      route.pipeline.block(
          scope(source).item(),
          new Obstacle(
              "Rows that go nowhere", "none of its good rows is written; give them a sink"));
    }
    route.pipeline.parts.add(Branches.of(route));
    if (route.pipeline.connections().size() > 1) {
      route.pipeline.block(
          task.item(),
          new Obstacle(
              "Tables on several connections",
              "it writes tables on several connections, which cannot commit together; make a"
                  + " pipeline for each"));
    }
    return route;
  }

  private List<Row> waysInto(Component component, Map<String, List<Row>> arrivals, Route route) {
    List<Row> ways = new ArrayList<>();
    try {
      for (Port input : component.inputs()) {
        for (Row row : arrivals.getOrDefault(input.id(), List.of())) {
          ways.add(
              Unions.isUnion(component)
                  ? Unions.renamed(new Visit(component, row, route, graph, scope(component)), input)
                  : row);
        }
      }
      if (ways.size() > MOST_WAYS) {
        throw unjoinable();
      } else if (Unions.isUnion(component) && !ways.isEmpty()) {
        Optional<Row> one = Unions.rejoined(ways, graph);
        scope(component)
            .item()
            .became(
                one.isPresent()
                    ? "one way again, with IF for the columns that differ"
                    : "a branch for each of its inputs");
        if (component.kind() == Component.Kind.MERGE) {
          scope(component).differs(Difference.ORDER);
        }
        return one.map(List::of).orElse(ways);
      } else if (gathers(component) && !ways.isEmpty()) {
        route.gatherers.add(component.id());
        if (ways.size() > 1) {
          throw unjoinable();
        }
      }
      return ways;
    } catch (Obstacle obstacle) {
      route.pipeline.block(scope(component).item(), obstacle);
      return ways.stream().limit(1).toList();
    }
  }

  /** Past a component that is not converted, the draft goes on as if it had given its columns. */
  private static List<Visit.Exit> pass(Visit visit) {
    Row before = visit.row().copy();
    Component component = visit.component();
    try {
      return Components.convert(visit);
    } catch (Obstacle obstacle) {
      visit.route().pipeline.block(visit.scope().item(), obstacle);
      before.steps.add(new Step(Step.GAP, Options.of("name", component.name())));
      List<Visit.Exit> exits = new ArrayList<>();
      for (Port output : component.results()) {
        Row row = before.copy();
        if (!output.isSynchronous()) {
          row.forgetColumns();
        }
        output
            .columns()
            .forEach(
                column ->
                    row.fields.put(
                        column.lineage(),
                        new Row.Field(row.addColumn(column.name()), column.type(), true)));
        exits.add(new Visit.Exit(output, row));
      }
      return exits;
    }
  }

  /**
   * Files that take the same way can be one delivery. Otherwise no step or file sees the rows of
   * two sources.
   */
  private List<PipelineDraft> joined(List<Route> routes) {
    List<Route> kept = new ArrayList<>();
    for (Route route : routes) {
      Optional<PipelineDraft> rival =
          kept.stream()
              .filter(other -> !Collections.disjoint(other.gatherers, route.gatherers))
              .map(other -> other.pipeline)
              .findFirst();
      if (rival.isPresent()
          && route.input.isPresent()
          && rival.get().parts.get(0).options().equals(route.pipeline.parts.get(0).options())
          && rival.get().formats.equals(route.pipeline.formats)
          && rival.get().inputs().stream().noneMatch(route.input.get()::overlaps)) {
        rival.get().parts.addAll(route.pipeline.parts);
        rival.get().todo.addAll(route.pipeline.todo);
        rival.get().name = task.item().name();
        rival.get().pooled = true;
        rival.get().files.with("expect", rival.get().inputs().size());
      } else {
        rival.ifPresent(
            other ->
                Stream.of(other, route.pipeline)
                    .forEach(pipeline -> pipeline.block(task.item(), unjoinable())));
        kept.add(route);
      }
    }
    return kept.stream().map(route -> route.pipeline).toList();
  }

  private boolean gathers(Component component) {
    return switch (component.kind()) {
      case SORT ->
          component.settings().isSet("EliminateDuplicates")
              || !Reshaping.onlyServesAMerge(component, graph);
      case AGGREGATE, FLAT_FILE_DESTINATION, EXCEL_DESTINATION, SLOWLY_CHANGING_DIMENSION -> true;
      default -> false;
    };
  }

  private static Obstacle unjoinable() {
    return new Obstacle(
        "Union All",
        "rows that come different ways meet in a sort, a sum or a file; load them into a table, and"
            + " go on from a query");
  }

  private Scope scope(Component component) {
    return requireNonNull(scopes.get(component.id()));
  }
}
