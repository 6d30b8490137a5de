package io.flatbed.core.config;

import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.config.yaml.YamlReader;
import io.flatbed.core.disk.Disk;
import io.flatbed.engine.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Gathers a pipeline's connections. One that is added later takes the place of its namesake. */
final class Connections {
  static final String FILE = "connections.yaml";

  private final Map<String, Binder.Connection> byName = new LinkedHashMap<>();
  private final ReadFiles files;
  private final Diagnostics diagnostics;

  private Connections(ReadFiles files, Diagnostics diagnostics) {
    this.files = files;
    this.diagnostics = diagnostics;
  }

  /** In a sandbox each has no options, which for a database means the embedded one. */
  static Map<String, Binder.Connection> of(
      Path pipeline,
      Node.Mapping root,
      Optional<ProjectFile> project,
      Settings settings,
      ReadFiles files,
      Diagnostics diagnostics) {
    Connections all = new Connections(files, diagnostics);
    Path folder = Disk.parent(pipeline.toAbsolutePath().normalize());
    Path home = project.map(ProjectFile::folder).orElse(folder);
    if (project.isPresent()) {
      all.addIfThere(project.get().folder().resolve(FILE), home);
      all.add(project.get().defaults().section("connections").value(), home);
    }
    all.addIfThere(pipeline.resolveSibling(FILE), folder);
    all.add(root.section("connections").value(), folder);
    if (project.isPresent()) {
      Node ofTheEnvironment = project.get().connections(settings);
      all.add(
          ofTheEnvironment instanceof Node.Scalar file
              ? all.read(project.get().folder().resolve(file.text()).normalize())
              : ofTheEnvironment,
          home);
    }
    if (settings.connections() != null) {
      all.add(all.read(settings.connections()), folder);
    }
    if (project.flatMap(ProjectFile::sandbox).isPresent()) {
      all.byName.replaceAll(
          (name, real) ->
              new Binder.Connection(Node.Mapping.empty(real.node().place()), real.folder()));
    }
    return all.byName;
  }

  private void addIfThere(Path file, Path folder) {
    if (Files.exists(files.note(file))) {
      add(read(file), folder);
    }
  }

  private void add(Node source, Path folder) {
    if (source instanceof Node.Mapping mapping) {
      mapping
          .entries()
          .forEach(entry -> byName.put(entry.key(), new Binder.Connection(entry.value(), folder)));
    } else if (!(source instanceof Node.Empty)) {
      diagnostics.add(source.place(), "connections are written as name: {url: ...}");
    }
  }

  private Node read(Path file) {
    Node root = YamlReader.read(file, files);
    if (root instanceof Node.Mapping mapping && mapping.find("connections").isPresent()) {
      // Taken for a connection's name, the key would leave `default` on the embedded database.
      throw new InvalidPipelineException(
          root.place(), "in this file, list the connections without the key connections");
    }
    return root;
  }
}
