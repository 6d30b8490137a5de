package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Option;
import io.flatbed.api.problem.Spelling;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.config.yaml.YamlReader;
import io.flatbed.core.disk.JunkFiles;
import io.flatbed.engine.ConsoleOptions;
import io.flatbed.engine.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@code flatbed.yaml}, in the one environment that is chosen. */
public final class ProjectFile {
  public static final String NAME = "flatbed.yaml";
  public static final String TESTS = "tests";

  /** The keys of a pipeline that a project can give. */
  public static final List<String> DEFAULTS =
      List.of(
          "files",
          "formats",
          "limits",
          "rejects",
          "notify",
          "connections",
          "source",
          "steps",
          "schedule",
          "due",
          "zone",
          "senders");

  private static final List<String> KEYS =
      List.of("pipelines", "parallel", "environments", "defaults", "console");
  private static final List<String> OF_AN_ENVIRONMENT = List.of("connections", "vars");

  /** Its plain options. */
  public record Options(
      @Option("The pipelines' files, as one or more globs.") List<String> pipelines,
      @Option(value = "How many pipelines may be at work at once.", byDefault = "4") int parallel) {
    public Options {
      if (pipelines.isEmpty() || parallel < 1) {
        throw new IllegalArgumentException(
            "give pipelines, such as feeds/*.yaml, and a parallel of 1 or more");
      }
    }
  }

  private final Path folder;
  private final Node.Mapping root;
  private final Optional<Sandbox> sandbox;
  private final ReadFiles files;
  private final List<PipelineGlob> globs;
  private final Options options;
  private @Nullable ConsoleOptions console;

  private ProjectFile(
      Path folder, Node.Mapping root, Options options, Optional<Sandbox> sandbox, ReadFiles files) {
    this.folder = folder;
    this.root = root;
    this.options = options;
    this.sandbox = sandbox;
    this.files = files;
    globs =
        options.pipelines().stream()
            .map(glob -> PipelineGlob.of(folder, glob, root.section("pipelines").place()))
            .toList();
  }

  /** Nothing if the folder has no such file, or one that is a pipeline. */
  static Optional<ProjectFile> in(
      Path folder, Optional<Sandbox> sandbox, BiFunction<ReadFiles, Diagnostics, Binder> binders) {
    Path file = folder.resolve(NAME);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    ReadFiles files = sandbox.map(copy -> new ReadFiles(copy::toRead)).orElseGet(ReadFiles::new);
    Node read = YamlReader.read(file, files);
    Node.Mapping root =
        read instanceof Node.Mapping mapping ? mapping : Node.Mapping.empty(read.place());
    if (!root.only(List.of("source", "sinks", "parts")).entries().isEmpty()
        && root.find("pipelines").isEmpty()) {
      return Optional.empty();
    }
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.refuseOthers(root, KEYS, "a project has no key ");
    diagnostics.refuseOthers(mapping(root.section("defaults")), DEFAULTS, "defaults cannot have ");
    for (Node.Entry environment : mapping(root.section("environments")).entries()) {
      diagnostics.refuseOthers(
          mapping(environment), OF_AN_ENVIRONMENT, "an environment has no key ");
    }
    Options options =
        binders
            .apply(files, diagnostics)
            .bind(
                new Node.Entry(
                    root.place(), "the project", root.only(List.of("pipelines", "parallel"))),
                Options.class);
    diagnostics.throwIfAny();
    return Optional.of(new ProjectFile(folder, root, requireNonNull(options), sandbox, files));
  }

  public Path folder() {
    return folder;
  }

  public int parallel() {
    return options.parallel();
  }

  public ReadFiles files() {
    return files;
  }

  public Optional<Sandbox> sandbox() {
    return sandbox;
  }

  public synchronized ConsoleOptions console(Supplier<Workspace> own) {
    console =
        console != null
            ? console
            : own.get().section(root.section("console"), ConsoleOptions.class);
    return console;
  }

  Node.Mapping defaults() {
    return mapping(root.section("defaults"));
  }

  /** The files of its pipelines as they are now. */
  public SortedSet<Path> pipelines() {
    SortedSet<Path> found = new TreeSet<>();
    globs.forEach(glob -> found.addAll(glob.list()));
    found.removeIf(this::isNoPipeline);
    return found;
  }

  boolean lists(Path file) {
    return globs.stream().anyMatch(glob -> glob.matches(file)) && !isNoPipeline(file);
  }

  /** The environment that the settings choose. It has no name if the project has none. */
  Node.Entry environment(Settings settings) {
    Node.Entry section = root.section("environments");
    Node.Mapping all = mapping(section);
    List<String> names = environments();
    String chosen =
        requireNonNullElse(
            settings.env(),
            names.isEmpty() ? "" : settings.environment().getOrDefault("FLATBED_ENV", ""));
    if (chosen.isEmpty() && names.size() > 1) {
      throw new InvalidPipelineException(
          section.place(),
          "choose one of " + String.join(", ", names) + " with --env or FLATBED_ENV");
    } else if (chosen.isEmpty()) {
      return names.isEmpty() ? all.section("") : all.entries().get(0);
    }
    return all.find(chosen)
        .orElseThrow(
            () ->
                new InvalidPipelineException(
                    section.place(),
                    "--env "
                        + chosen
                        + " is no environment of this project; "
                        + (names.isEmpty() ? "it has none" : Spelling.hint(chosen, names))));
  }

  List<String> environments() {
    return mapping(root.section("environments")).entries().stream().map(Node.Entry::key).toList();
  }

  Map<String, String> variables(Settings settings) {
    Map<String, String> variables = new HashMap<>();
    for (Node.Entry variable : mapping(mapping(environment(settings)).section("vars")).entries()) {
      if (!(variable.value() instanceof Node.Scalar value)) {
        throw new InvalidPipelineException(
            variable.place(), variable.key() + " takes one value; write \"\" for an empty one");
      }
      variables.put(variable.key(), value.text());
    }
    return variables;
  }

  /** The name of a file of them, or the connections themselves. */
  Node connections(Settings settings) {
    return mapping(environment(settings)).section("connections").value();
  }

  private boolean isNoPipeline(Path file) {
    String name = file.getFileName().toString();
    return name.equals(NAME)
        || name.equals(Connections.FILE)
        || JunkFiles.isNamed(name)
        || file.startsWith(folder.resolve(TESTS))
        || mapping(root.section("environments")).entries().stream()
            .anyMatch(
                environment ->
                    mapping(environment).section("connections").value() instanceof Node.Scalar named
                        && folder.resolve(named.text()).normalize().equals(file));
  }

  private static Node.Mapping mapping(Node.Entry entry) {
    if (entry.value() instanceof Node.Mapping mapping) {
      return mapping;
    } else if (entry.value() instanceof Node.Empty) {
      return Node.Mapping.empty(entry.place());
    }
    throw new InvalidPipelineException(
        entry.place(), entry.key() + " takes names with values, written as name: value");
  }
}
