package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.flatbed.api.Notifier;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.Source;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.option.Formats;
import io.flatbed.api.store.Codec;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.step.ConfiguredStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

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
          "connections",
          "run",
          "values",
          "if",
          "senders",
          "needs",
          "only-after-needs",
          "schedule",
          "due",
          "zone",
          "todo");

  /** The options of files that a pipeline may have though it reads none. */
  private static final List<String> WITHOUT_FILES = List.of("min-rows", "retain");

  /** What may differ between senders. */
  private record Flow(
      @Nullable Formats formats, List<Part> parts, List<Pipeline.Notification> notifications) {
    List<TableEffect> tables() {
      return parts.stream().flatMap(part -> part.effects(TableEffect.class).stream()).toList();
    }

    /** That of the sinks, or else the default one. */
    String connection() {
      return tables().stream()
          .map(TableEffect::connection)
          .findFirst()
          .orElse(Binder.DEFAULT_CONNECTION);
    }
  }

  private final Workspace workspace;
  private final Node.Mapping root;
  private final Node.Mapping own;
  private final Diagnostics diagnostics;
  private final Binder binder;
  private final StepBinder steps;
  private final boolean isSandbox;

  /** The root has a project's defaults under the pipeline's own keys. */
  PipelineBinder(
      Workspace workspace, Node.Mapping root, Node.Mapping own, Diagnostics diagnostics) {
    this.workspace = workspace;
    this.root = root;
    this.own = own;
    this.diagnostics = diagnostics;
    isSandbox = workspace.paths().sandbox().isPresent();
    binder = workspace.binder(diagnostics);
    steps = new StepBinder(workspace.plugins(), binder, diagnostics, isSandbox);
  }

  Pipeline bind() {
    refuseUnfinished();
    diagnostics.refuseOthers(root, SECTIONS, "a pipeline has no section ");
    Optional<List<ConfiguredStep<Notifier>>> task = root.find("run").map(this::task);
    RejectsOptions rejects = binder.bind(root.section("rejects"), RejectsOptions.class);
    Optional<Senders> senders = senders();
    Map<String, Flow> flows = flows(senders, rejects);
    Flow first = flows.values().iterator().next();
    Node.Entry filesSection =
        filesSection(
            task.isEmpty()
                && first.parts().stream().allMatch(part -> part.source().step().readsFiles()));
    FilesOptions files =
        binder.bind(StepBinder.without(filesSection, Codec.Decryption.NAME), FilesOptions.class);
    Optional<ConfiguredStep<Codec.Decryption>> decryption =
        StepBinder.option(filesSection, Codec.Decryption.NAME)
            .flatMap(option -> steps.codec(option, Codec.Decryption.class));
    Optional<ConfiguredStep<RejectKeeper>> keeper =
        Optional.ofNullable(rejects == null || task.isPresent() ? null : rejects.table())
            .flatMap(
                table ->
                    steps.rejectKeeper(
                        root.section("rejects").place(),
                        Map.of("table", table, "connection", first.connection())));
    Timing timing =
        binder.bind(
            new Node.Entry(
                root.place(),
                "the pipeline",
                (isSandbox ? root.without("due") : root).only(Timing.KEYS)),
            Timing.class);
    Questions questions =
        new Questions(
            steps.questions(root.section("values"), first.connection()),
            root.find("if")
                .map(condition -> binder.bind(Questions.withBareNames(condition), String.class)),
            root.section("if").place());
    checkPaths(files, rejects, first.parts());
    if (files != null) {
      checkFiles(files, first.parts(), senders);
    }
    diagnostics.throwIfAny();

    BiFunction<Flow, Map<String, Pipeline>, Pipeline> pipeline =
        (flow, bySender) ->
            new Pipeline(
                workspace,
                requireNonNull(files),
                decryption,
                requireNonNull(flow.formats()),
                flow.parts(),
                requireNonNull(rejects),
                keeper,
                flow.notifications(),
                task,
                requireNonNull(timing),
                questions,
                senders,
                bySender);
    return senders.isEmpty()
        ? pipeline.apply(first, Map.of())
        : pipeline.apply(
            new Flow(
                first.formats(),
                first.parts(),
                steps.notificationsThatBind(root.section("notify"), senders.get().blank())),
            Map.copyOf(Maps.transformValues(flows, flow -> pipeline.apply(flow, Map.of()))));
  }

  /** What an unfinished pipeline lacks would only bury its own list under mistakes. */
  private void refuseUnfinished() {
    Node todo = own.section("todo").value();
    List<Node> lines =
        (todo instanceof Node.Sequence list ? list.items() : List.of(todo))
            .stream().filter(line -> !(line instanceof Node.Empty)).toList();
    for (Node line : lines) {
      diagnostics.add(
          line.place(),
          "to do before it can run: "
              + (line instanceof Node.Scalar words ? words.text() : "see this line"));
    }
    if (!lines.isEmpty()) {
      diagnostics.throwIfAny();
    }
  }

  private List<ConfiguredStep<Notifier>> task(Node.Entry section) {
    for (Node.Entry entry :
        own.only(List.of("source", "steps", "sinks", "parts", "senders")).entries()) {
      diagnostics.add(
          entry.place(),
          entry.key() + " stands beside run; a task has no rows, so make two pipelines");
    }
    if (steps.count(section) == 0) {
      diagnostics.add(section.place(), "run needs something to do, such as run: [{sql: ...}]");
    }
    return steps.task(section);
  }

  private Optional<Senders> senders() {
    return (root.find("run").isPresent() ? Optional.<Node.Entry>empty() : root.find("senders"))
        .map(section -> binder.bind(section, Senders.Options.class))
        .map(options -> Senders.read(options, workspace.identity().files()));
  }

  /** One for each sender, up to the first that has a mistake; or else just one. */
  private Map<String, Flow> flows(Optional<Senders> senders, @Nullable RejectsOptions rejects) {
    if (senders.isEmpty()) {
      return Map.of("", flow(Map.of(), rejects, diagnostics));
    }
    Map<String, Flow> flows = new LinkedHashMap<>();
    for (Map.Entry<String, Senders.Row> sender : senders.get().rows().entrySet()) {
      Diagnostics found = new Diagnostics();
      Flow flow = flow(sender.getValue().cells(), rejects, found);
      flows.put(sender.getKey(), flow);
      if (found.count() == 0 && !flow.tables().equals(flows.values().iterator().next().tables())) {
        found.add(
            root.section("sinks").place(),
            "senders must write the same tables; give each table a pipeline, or a sink with when");
      }
      if (found.count() > 0) {
        diagnostics.addAll(
            found,
            " (with the sender of %s:%d)"
                .formatted(senders.get().file().getFileName(), sender.getValue().line()));
        break;
      }
    }
    return flows;
  }

  private Flow flow(
      Map<String, String> sender, @Nullable RejectsOptions rejects, Diagnostics found) {
    Binder ofSender = binder.forSender(sender, found);
    StepBinder stepsOfSender = new StepBinder(workspace.plugins(), ofSender, found, isSandbox);
    PartsBinder partsOfSender = new PartsBinder(workspace, root, ofSender, stepsOfSender, found);
    List<Part> parts = root.find("run").isPresent() ? List.of() : partsOfSender.bind();
    partsOfSender.checkSinks(parts, rejects);
    return new Flow(
        ofSender.bind(root.section("formats"), Formats.class),
        parts,
        stepsOfSender.notifications(root.section("notify")));
  }

  /**
   * Of a project's defaults for files, only retain is for a pipeline that reads none. A test waits
   * for nothing.
   */
  private Node.Entry filesSection(boolean readsFiles) {
    Node.Entry section = root.section("files");
    Node.Mapping options =
        Defaults.longhand(section) instanceof Node.Mapping given
            ? given
            : Node.Mapping.empty(section.place());
    if (!readsFiles) {
      Node.Entry written = own.section("files");
      if (written.value() instanceof Node.Mapping given
          ? given.only(WITHOUT_FILES).entries().size() < given.entries().size()
          : own.find("files").isPresent()) {
        diagnostics.add(written.place(), "this pipeline reads no files; remove files");
      }
      options =
          options.only(
              StepBinder.option(written, "min-rows").isPresent()
                  ? WITHOUT_FILES
                  : List.of("retain"));
    } else if (!isSandbox) {
      return section;
    }
    if (isSandbox) {
      options =
          options
              .without("retain")
              .without("expect")
              .with(
                  new Node.Entry(
                      section.place(), "settle", new Node.Scalar(section.place(), "0s")));
    }
    return new Node.Entry(section.place(), section.key(), options);
  }

  private void checkPaths(
      @Nullable FilesOptions files, @Nullable RejectsOptions rejects, List<Part> parts) {
    PathRules paths = new PathRules(workspace, binder, diagnostics);
    if (files != null) {
      paths.check(root.section("files").place(), files);
    }
    if (rejects != null) {
      paths.check(root.section("rejects").place(), rejects.path());
    }
    parts.forEach(part -> part.branches().forEach(paths::check));
  }

  private void checkFiles(FilesOptions files, List<Part> parts, Optional<Senders> senders) {
    if (files.together()
        && files.quarantine() != null
        && !files.movesFiles()
        && parts.stream().anyMatch(Part::needsAllRows)) {
      diagnostics.add(
          root.section("files").place(),
          "the rows of a quarantined file would count as gone in the next delivery of those that"
              + " stay; remove quarantine, or move the others to an archive");
    }
    if (senders.isPresent() && !files.isGroup(senders.get().group())) {
      diagnostics.add(
          root.section("senders").place(),
          "key must be a group of files.match, written there as (?P<NAME>...)");
    } else if (senders.isPresent() && files.together()) {
      diagnostics.add(
          root.section("senders").place(),
          "files that come together would be of several senders; remove one of the two");
    }
    parts.forEach(part -> checkSource(part, files));
  }

  private void checkSource(Part part, FilesOptions files) {
    ConfiguredStep<Source> source = part.source();
    String name = "the source " + source.installed().name();
    boolean hasParts = root.find("parts").isPresent();
    if (!source.step().readsFiles() && hasParts) {
      diagnostics.add(source.place(), name + " reads no files, and so cannot be a part");
    } else if (source.step() instanceof Source.Replayable && (hasParts || files.together())) {
      diagnostics.add(
          source.place(),
          name + " keeps one input for each delivery, and so goes with neither parts nor together");
    }
    if (part.needsAllRows() && source.step().isIncremental()) {
      diagnostics.add(
          source.place(),
          "this source gives only new rows, so a sink that replaces or has missing would lose the"
              + " others");
    }
  }
}
