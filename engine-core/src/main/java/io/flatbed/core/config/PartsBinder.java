package io.flatbed.core.config;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import io.flatbed.api.Source;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.engine.Place;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/** Binds a pipeline's sources, steps and sinks, and checks that the sinks can commit together. */
final class PartsBinder {
  private static final List<String> OF_A_FLOW = List.of("source", "steps", "sinks");

  private static final List<String> OF_A_PART =
      List.of("entry", "optional", "source", "steps", "sinks");

  private final Workspace workspace;
  private final Node.Mapping root;
  private final Binder binder;
  private final StepBinder steps;
  private final Diagnostics diagnostics;

  PartsBinder(
      Workspace workspace,
      Node.Mapping root,
      Binder binder,
      StepBinder steps,
      Diagnostics diagnostics) {
    this.workspace = workspace;
    this.root = root;
    this.binder = binder;
    this.steps = steps;
    this.diagnostics = diagnostics;
  }

  List<Part> bind() {
    return root.find("parts")
        .map(this::parts)
        .orElseGet(() -> part(root, PartOptions.WHOLE, "a pipeline").stream().toList());
  }

  private List<Part> parts(Node.Entry section) {
    for (String key : OF_A_FLOW) {
      root.find(key)
          .ifPresent(
              entry ->
                  diagnostics.add(
                      entry.place(), key + " stands beside parts; move it into each part"));
    }
    List<Node> items =
        section.value() instanceof Node.Sequence list ? list.items() : List.of(section.value());
    if (items.isEmpty()) {
      diagnostics.add(section.place(), "parts needs at least one part");
    }
    List<Part> parts = new ArrayList<>();
    for (Node item : items) {
      if (item instanceof Node.Mapping given) {
        diagnostics.refuseOthers(given, OF_A_PART, "a part has no key ");
        Node.Mapping own = given.only(List.of("entry", "optional"));
        PartOptions options =
            binder.bind(new Node.Entry(given.place(), "part", own), PartOptions.class);
        part(given, requireNonNullElse(options, PartOptions.WHOLE), "a part").ifPresent(parts::add);
      } else {
        diagnostics.add(
            item.place(), "a part is written like {entry: orders.csv, source: csv, sinks: [...]}");
      }
    }
    return parts;
  }

  private Optional<Part> part(Node.Mapping given, PartOptions options, String what) {
    Node.Entry source = given.section("source");
    Node.Entry sinks = given.section("sinks");
    List<ConfiguredStep<Source>> sources = steps.sources(source);
    List<ConfiguredStep<ExtensionPoint>> trunk = steps.steps(given.section("steps"));
    List<Part.Branch> branches = steps.branches(sinks);
    if (steps.count(source) != 1) {
      diagnostics.add(source.place(), what + " needs one source, such as source: csv");
    }
    if (steps.count(sinks) == 0) {
      diagnostics.add(
          sinks.place(), what + " needs sinks, such as sinks: [{table: {name: people}}]");
    }
    return sources.stream()
        .findFirst()
        .map(first -> new Part(options, first, trunk, branches, workspace.settings()));
  }

  void checkSinks(List<Part> parts, @Nullable RejectsOptions rejects) {
    Set<String> connections = new LinkedHashSet<>();
    for (Part.Branch branch : parts.stream().flatMap(part -> part.branches().stream()).toList()) {
      Place place = branch.sink().place();
      for (TableEffect effect : Iterables.filter(branch.effects(), TableEffect.class)) {
        if (connections.add(effect.connection()) && connections.size() > 1) {
          diagnostics.add(
              place,
              "tables on "
                  + String.join(" and ", connections)
                  + " cannot commit together; use one connection, or two pipelines");
        }
        if (rejects != null && effect.table().equalsIgnoreCase(rejects.table())) {
          diagnostics.add(
              place, "rejects.table is also a sink's table; give the bad records one of their own");
        }
        if (effect.kind().needsAllRows() && rejects != null && !rejects.allow().isNone()) {
          diagnostics.add(
              place,
              "a sink that "
                  + (effect.kind() == TableEffect.Kind.REPLACES ? "replaces" : "has missing")
                  + " would lose the rows of bad records; rejects.allow must be 0");
        }
      }
    }
  }
}
