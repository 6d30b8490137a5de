package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.option.Limits;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.YamlReader;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Place;
import io.flatbed.engine.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads pipelines and their connections from files. */
public final class PipelineLoader {
  private static final String CONNECTIONS_FILE = "connections.yaml";

  private final Installation installation;
  private final Secrets secrets;
  private final Warnings warnings;

  public PipelineLoader(Installation installation, Secrets secrets, Warnings warnings) {
    this.installation = installation;
    this.secrets = secrets;
    this.warnings = warnings;
  }

  /** Reads a whole pipeline, or throws an {@link InvalidPipelineException} with every mistake. */
  public Pipeline load(PipelineText text, Settings settings) {
    Node.Mapping root = read(text);
    Diagnostics diagnostics = new Diagnostics();
    return new PipelineBinder(
            workspace(text.file(), root, settings, diagnostics), root, diagnostics)
        .bind();
  }

  /** Reads only where a pipeline lives. */
  public Workspace workspace(PipelineText text, Settings settings) {
    try {
      Diagnostics diagnostics = new Diagnostics();
      Workspace workspace = workspace(text.file(), read(text), settings, diagnostics);
      diagnostics.throwIfAny();
      return workspace;
    } catch (InvalidPipelineException e) {
      throw e.asPipelineException();
    }
  }

  /** A workspace in a folder that need hold no pipeline. */
  public Workspace bareWorkspace(Path folder, Settings settings) {
    Path file = folder.resolve("pipeline.yaml");
    try {
      return workspace(
          file,
          Node.Mapping.empty(new Place(file.toString(), 0)),
          installation.plugins(),
          settings,
          new Diagnostics());
    } catch (InvalidPipelineException e) {
      throw e.asPipelineException();
    }
  }

  private Workspace workspace(
      Path file, Node.Mapping root, Settings settings, Diagnostics diagnostics) {
    return workspace(file, root, installation.pluginsBeside(file), settings, diagnostics);
  }

  private Workspace workspace(
      Path given,
      Node.Mapping root,
      PluginHost plugins,
      Settings settings,
      Diagnostics diagnostics) {
    Path file = given.toAbsolutePath().normalize();
    Path folder = Disk.parent(file);

    plugins.reportWarningsTo(warnings);

    Map<String, Node> connections = connections(given, root, settings, diagnostics);
    PathNames paths = new PathNames(folder, connections.keySet());
    Function<Diagnostics, Binder> binders =
        found -> new Binder(paths, settings, secrets, connections, found);
    Binder binder = binders.apply(diagnostics);
    Node.Entry noLimits = new Node.Entry(root.place(), "limits", new Node.Empty(root.place()));
    Limits limits =
        root.find("limits")
            .map(entry -> binder.bind(entry, Limits.class))
            .orElseGet(() -> requireNonNull(binder.bind(noLimits, Limits.class)));

    Optional<String> name = root.find("name").map(entry -> binder.bind(entry, String.class));
    String stem = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    String defaultName = Objects.toString(folder.getFileName(), "") + "/" + stem;
    Workspace.Identity identity =
        new Workspace.Identity(
            name.orElse(defaultName),
            name.map(pinned -> StateFolder.ofNamed(folder, pinned, defaultName))
                .orElse(new StateFolder(folder, stem)),
            Stream.of(file, folder.resolve(CONNECTIONS_FILE), settings.connections())
                .filter(Objects::nonNull)
                .map(own -> own.toAbsolutePath().normalize())
                .toList());
    return new Workspace(identity, paths, limits, plugins, settings, binders);
  }

  /** The pipeline's own connections come before those beside it, and the command line's first. */
  private static Map<String, Node> connections(
      Path pipeline, Node.Mapping root, Settings settings, Diagnostics diagnostics) {
    List<Node> sources = new ArrayList<>();
    if (Files.exists(pipeline.resolveSibling(CONNECTIONS_FILE))) {
      sources.add(readConnections(pipeline.resolveSibling(CONNECTIONS_FILE)));
    }
    root.find("connections").ifPresent(entry -> sources.add(entry.value()));
    if (settings.connections() != null) {
      sources.add(readConnections(settings.connections()));
    }
    Map<String, Node> connections = new LinkedHashMap<>();
    for (Node source : sources) {
      if (source instanceof Node.Mapping mapping) {
        mapping.entries().forEach(entry -> connections.put(entry.key(), entry.value()));
      } else if (!(source instanceof Node.Empty)) {
        diagnostics.add(source.place(), "connections are written as name: {url: ...}");
      }
    }
    return connections;
  }

  private static Node readConnections(Path file) {
    Node root = YamlReader.read(file);
    if (root instanceof Node.Mapping mapping && mapping.find("connections").isPresent()) {
      // Taken for a connection's name, the key would leave `default` on the embedded database.
      throw new InvalidPipelineException(
          root.place(), "in this file, list the connections without the key connections");
    }
    return root;
  }

  private static Node.Mapping read(PipelineText text) {
    Path file = text.file();
    Place whole = new Place(file.toString(), 0);
    if (Files.isDirectory(file)) {
      throw new InvalidPipelineException(whole, "is a folder; name the pipeline's YAML file");
    }
    Node root =
        text.yaml().map(yaml -> YamlReader.read(yaml, file)).orElseGet(() -> YamlReader.read(file));
    if (root instanceof Node.Mapping mapping) {
      return mapping;
    }
    throw new InvalidPipelineException(
        whole, "is not a pipeline, which is YAML with the keys files, source and sinks");
  }
}
