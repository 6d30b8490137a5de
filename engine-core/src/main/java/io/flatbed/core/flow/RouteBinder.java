package io.flatbed.core.flow;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.Gather;
import io.flatbed.api.Gathering;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Stage;
import io.flatbed.api.Transform;
import io.flatbed.api.Validator;
import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.config.Part;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.pf4j.ExtensionPoint;

/**
 * Binds a part's steps and sinks to the columns of its inputs. Each input gets stages of its own,
 * up to where its rows meet the others' in a gather or a sink.
 */
final class RouteBinder {
  /**
   * Each change of columns opens a sink anew, whose rows are compared with those of all the
   * openings before.
   */
  private static final int MOST_CHANGES = 50;

  /** A gather, whether what it takes is already summarized, and the route of what it gives. */
  record Gathered(BoundStep<Gathering> gathering, boolean ofSummaries, Route route) {}

  /** An opened sink, and whether its rows are summarized. */
  record Opened(Part.Branch branch, BoundStep<SinkWriter> writer, boolean summarized) {}

  final List<Route> ofInputs = new ArrayList<>();

  /** Each comes after those that feed it. */
  final List<Gathered> gathers = new ArrayList<>();

  final List<Opened> sinks = new ArrayList<>();
  private final Surroundings surroundings;

  RouteBinder(Part part, Formats formats, List<Schema> inputs, Surroundings surroundings) {
    this.surroundings = surroundings;
    for (Schema input : inputs) {
      Route route = new Route(List.of(ofInputs.size()), input, false);
      if (!formats.empty().isEmpty()) {
        route.add(new BoundStep<>(part.source(), EmptyWords.stage(input, formats.empty())));
      }
      ofInputs.add(route);
    }
    List<Route> trunks = extend(ofInputs, part.steps());
    for (Part.Branch branch : part.branches()) {
      List<Route> ends =
          extend(trunks.stream().map(trunk -> fork(trunk, branch)).toList(), branch.steps());
      open(
          branch,
          ends,
          part.steps().isEmpty() && branch.steps().isEmpty() && formats.empty().isEmpty());
    }
  }

  private List<Route> extend(List<Route> starts, List<ConfiguredStep<ExtensionPoint>> steps) {
    List<Route> routes = starts;
    for (ConfiguredStep<ExtensionPoint> step : steps) {
      if (step.step() instanceof Gather gather) {
        routes = List.of(gather(routes, step, gather));
      } else {
        routes.forEach(route -> route.add(stage(route, step)));
      }
    }
    return routes;
  }

  private BoundStep<Stage> stage(Route route, ConfiguredStep<ExtensionPoint> step) {
    Schema input = route.schema;
    Context context = contextOf(step, route.inputs);
    return new BoundStep<>(
        step,
        step.call(
            () ->
                step.step() instanceof Transform transform
                    ? transform.bind(input, context)
                    : new CheckStage(input, ((Validator) step.step()).bind(input, context))));
  }

  private Route gather(List<Route> routes, ConfiguredStep<ExtensionPoint> step, Gather gather) {
    List<Integer> inputs = inputsOf(routes);
    Context context = contextOf(step, inputs);
    Alignment alignment = new Alignment(schemasOf(routes));
    Set<String> absentFromSome = new TreeSet<>(alignment.absentFromSome(schemasOf(routes)));
    routes.forEach(route -> absentFromSome.addAll(route.absentFromSome));
    Schema columns = align(routes, alignment, step);
    BoundStep<Gathering> gathering =
        new BoundStep<>(
            step,
            step.call(
                () ->
                    context
                        .passScope()
                        .share(
                            new Object(), Gathering.class, () -> gather.bind(columns, context))));
    boolean summarizes = gathering.call(Gathering::summarizes);
    boolean ofSummaries = routes.get(0).summarized;
    routes.forEach(
        route -> route.end = new Route.End(new BoundStep<>(step, gathering.part()), !summarizes));
    Route onward = new Route(inputs, gathering.call(Gathering::output), ofSummaries || summarizes);
    onward.absentFromSome.addAll(absentFromSome);
    gathers.add(new Gathered(gathering, ofSummaries, onward));
    return onward;
  }

  private Route fork(Route trunk, Part.Branch branch) {
    Route route = trunk.branch();
    String when = branch.when();
    route.otherwise = branch.isOtherwise();
    if (when != null && !route.otherwise) {
      Context context = contextOf(branch.sink(), trunk.inputs);
      route.when =
          new BoundStep<>(
              branch.sink(),
              branch
                  .sink()
                  .call(
                      () ->
                          context
                              .extension(Conditions.class, Conditions.STANDARD)
                              .bind(when, trunk.schema, context)));
    }
    return route;
  }

  private void open(Part.Branch branch, List<Route> routes, boolean untouched) {
    surroundings.turnTo(inputsOf(routes));
    ConfiguredStep<Sink> sink = branch.sink();
    boolean writesTables = branch.effects().stream().anyMatch(TableEffect.class::isInstance);
    Alignment ofAll = new Alignment(schemasOf(routes));
    for (List<Route> alike :
        writesTables ? withLikeColumns(routes, ofAll, sink) : withLikePaths(routes, branch)) {
      surroundings.turnTo(inputsOf(alike));
      Schema columns = align(alike, writesTables ? ofAll : new Alignment(schemasOf(alike)), sink);
      BoundStep<SinkWriter> writer =
          new BoundStep<>(
              sink,
              sink.call(() -> surroundings.open(branch, columns, inputsOf(alike), untouched)));
      alike.forEach(route -> route.end = new Route.End(writer, false));
      sinks.add(new Opened(branch, writer, alike.get(0).summarized));
    }
    if (writesTables) {
      refuseHiddenAbsence(routes);
    }
  }

  /**
   * A table leaves an absent column alone, so it must be told where that changes. The inputs keep
   * their order.
   */
  private static List<List<Route>> withLikeColumns(
      List<Route> routes, Alignment alignment, ConfiguredStep<Sink> sink) {
    List<List<Route>> runs = new ArrayList<>();
    List<Column> before = List.of();
    for (Route route : routes) {
      List<Column> columns = alignment.schemaOf(List.of(route.schema)).columns();
      if (runs.isEmpty() || !columns.equals(before)) {
        if (runs.size() > MOST_CHANGES || (!runs.isEmpty() && !sink.call(sink.step()::canReopen))) {
          throw unlike(
              Sets.difference(Set.copyOf(columns), Set.copyOf(before)).iterator().next().name());
        }
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(route);
      before = columns;
    }
    return runs;
  }

  private Collection<List<Route>> withLikePaths(List<Route> routes, Part.Branch branch) {
    List<String> placeholders =
        Streams.stream(Iterables.filter(branch.effects(), FileEffect.class))
            .flatMap(file -> file.path().placeholders().stream())
            .toList();
    return routes.stream()
        .collect(
            Collectors.groupingBy(
                route -> surroundings.valuesOf(placeholders, route.inputs),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  /**
   * Past a gather the inputs are mixed, and a column that only some had would overwrite a table's
   * values with nulls.
   */
  private void refuseHiddenAbsence(List<Route> routes) {
    for (Route route : routes) {
      if (!route.summarized && !route.absentFromSome.isEmpty()) {
        throw unlike(route.absentFromSome.iterator().next());
      }
    }
  }

  private static RejectedException unlike(String column) {
    return new RejectedException(
        List.of(
            Problem.inColumn(
                    column,
                    "unlike-inputs",
                    "is in some of the inputs and not in others; add it to all")
                .withAdvice(
                    "or give it a default in map-headers, or leave it out there, before any"
                        + " sort")));
  }

  private static Schema align(List<Route> routes, Alignment alignment, ConfiguredStep<?> step) {
    if (alignment.isOfOne()) {
      return routes.get(0).schema;
    }
    Schema shared = alignment.schemaOf(schemasOf(routes));
    routes.forEach(
        route ->
            alignment
                .stage(route.schema, shared)
                .ifPresent(stage -> route.add(new BoundStep<>(step, stage))));
    return shared;
  }

  private Context contextOf(ConfiguredStep<?> step, List<Integer> inputs) {
    surroundings.turnTo(inputs);
    return surroundings.contextOfStep(step, inputs);
  }

  private static List<Schema> schemasOf(List<Route> routes) {
    return routes.stream().map(route -> route.schema).toList();
  }

  private static List<Integer> inputsOf(List<Route> routes) {
    return routes.stream().flatMap(route -> route.inputs.stream()).toList();
  }
}
