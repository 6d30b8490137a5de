package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Source;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.store.Codec;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.engine.Place;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/** Binds the sections of one pipeline, and checks that they fit together. */
final class PipelineBinder {
  private static final List<String> SECTIONS =
      List.of(
          "name",
          "files",
          "formats",
          "limits",
          "source",
          "steps",
          "sinks",
          "parts",
          "rejects",
          "notify",
          "connections");
  private static final List<String> OF_A_FLOW = List.of("source", "steps", "sinks");
  private static final List<String> OF_A_PART =
      List.of("entry", "optional", "source", "steps", "sinks");

  private final Workspace workspace;
  private final Node.Mapping root;
  private final Diagnostics diagnostics;
  private final Binder binder;
  private final StepBinder steps;

  PipelineBinder(Workspace workspace, Node.Mapping root, Diagnostics diagnostics) {
    this.workspace = workspace;
    this.root = root;
    this.diagnostics = diagnostics;
    binder = workspace.binder(diagnostics);
    steps = new StepBinder(workspace.plugins(), binder, diagnostics);
  }

  Pipeline bind() {
    refuseOthers(root, SECTIONS, "a pipeline has no section ");
    FilesOptions files =
        binder.bind(
            StepBinder.without(root.section("files"), Codec.Decryption.NAME), FilesOptions.class);
    Optional<ConfiguredStep<Codec.Decryption>> decryption =
        StepBinder.option(root.section("files"), Codec.Decryption.NAME)
            .flatMap(option -> steps.codec(option, Codec.Decryption.class));
    Formats formats = binder.bind(root.section("formats"), Formats.class);
    RejectsOptions rejects = binder.bind(root.section("rejects"), RejectsOptions.class);
    List<Part> parts =
        root.find("parts")
            .map(this::parts)
            .orElseGet(() -> part(root, PartOptions.WHOLE, "a pipeline").stream().toList());
    List<Pipeline.Notification> notifications = steps.notifications(root.section("notify"));
    Optional<ConfiguredStep<RejectKeeper>> keeper =
        rejects == null || rejects.table() == null
            ? Optional.empty()
            : rejectKeeper(rejects.table(), parts);
    checkSinks(parts, rejects);
    PathRules paths = new PathRules(workspace, binder, diagnostics);
    if (files != null) {
      paths.check(root.section("files").place(), files);
    }
    if (rejects != null) {
      paths.check(root.section("rejects").place(), rejects.path());
    }
    parts.forEach(part -> part.branches().forEach(paths::check));
    if (files != null
        && files.together()
        && files.quarantine() != null
        && !files.movesFiles()
        && parts.stream().anyMatch(Part::needsAllRows)) {
      diagnostics.add(
          root.section("files").place(),
          "the rows of a quarantined file would count as gone in the next delivery of those that"
              + " stay; remove quarantine, or move the others to an archive");
    }
    parts.forEach(part -> checkSource(part.source(), files));
    for (Part part : parts) {
      if (part.needsAllRows() && part.source().step().isIncremental()) {
        diagnostics.add(
            part.source().place(),
            "this source gives only new rows, so a sink that replaces or has missing would lose the"
                + " others");
      }
    }
    diagnostics.throwIfAny();
    return new Pipeline(
        workspace,
        requireNonNull(files),
        decryption,
        requireNonNull(formats),
        parts,
        requireNonNull(rejects),
        keeper,
        notifications);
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
        refuseOthers(given, OF_A_PART, "a part has no key ");
        Node.Mapping own =
            new Node.Mapping(
                given.place(),
                given.entries().stream()
                    .filter(
                        entry ->
                            OF_A_PART.contains(entry.key()) && !OF_A_FLOW.contains(entry.key()))
                    .toList());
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

  /** The table is in the database of the sinks, or else in the default one. */
  private Optional<ConfiguredStep<RejectKeeper>> rejectKeeper(String table, List<Part> parts) {
    String connection =
        parts.stream()
            .flatMap(part -> part.effects(TableEffect.class).stream())
            .map(TableEffect::connection)
            .findFirst()
            .orElse(Binder.DEFAULT_CONNECTION);
    return steps.rejectKeeper(
        root.section("rejects").place(), Map.of("table", table, "connection", connection));
  }

  private void refuseOthers(Node.Mapping given, List<String> keys, String objection) {
    for (Node.Entry entry : given.entries()) {
      if (!keys.contains(entry.key())) {
        diagnostics.add(entry.place(), objection + Binder.unknown(entry, keys));
      }
    }
  }

  private void checkSource(ConfiguredStep<Source> source, @Nullable FilesOptions files) {
    String name = "the source " + source.installed().name();
    boolean hasParts = root.find("parts").isPresent();
    if (!source.step().readsFiles() && hasParts) {
      diagnostics.add(source.place(), name + " reads no files, and so cannot be a part");
    } else if (!source.step().readsFiles()
        && root.find("files").filter(section -> !isOnlyMinRows(section)).isPresent()) {
      diagnostics.add(root.section("files").place(), name + " reads no files; remove files");
    } else if (source.step() instanceof Source.Replayable
        && (hasParts || (files != null && files.together()))) {
      diagnostics.add(
          source.place(),
          name + " keeps one input for each delivery, and so goes with neither parts nor together");
    }
  }

  private static boolean isOnlyMinRows(Node.Entry files) {
    return files.value() instanceof Node.Mapping options
        && options.without("min-rows").entries().isEmpty();
  }

  private void checkSinks(List<Part> parts, @Nullable RejectsOptions rejects) {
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
