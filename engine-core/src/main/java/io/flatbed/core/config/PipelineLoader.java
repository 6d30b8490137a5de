package io.flatbed.core.config;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.option.Limits;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.Node;
import io.flatbed.core.config.yaml.ReadFiles;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads pipelines, with their connections and their project. It throws {@link
 * InvalidPipelineException}.
 */
public final class PipelineLoader {
  private final Installation installation;
  private final Secrets secrets;
  private final Warnings warnings;

  /**
   * A pipeline that is read, and not yet bound.
   *
   * @param binding throws with every mistake
   */
  public record Unbound(Workspace workspace, Supplier<Pipeline> binding) {}

  public PipelineLoader(Installation installation, Secrets secrets, Warnings warnings) {
    this.installation = installation;
    this.secrets = secrets;
    this.warnings = warnings;
  }

  /** Reads the project in a folder, and makes sure that an environment is chosen. */
  public ProjectFile project(Path folder, Settings settings, Optional<Sandbox> sandbox) {
    ProjectFile project =
        projectIn(folder.toAbsolutePath().normalize(), settings, sandbox)
            .orElseThrow(
                () ->
                    new InvalidPipelineException(
                        new Place(folder.toString(), 0),
                        "is a folder with no project; name the pipeline's YAML file, or add a "
                            + ProjectFile.NAME));
    project.variables(settings);
    return project;
  }

  /** The nearest project that lists a pipeline. */
  public Optional<ProjectFile> projectOf(Path pipeline, Settings settings) {
    Path file = pipeline.toAbsolutePath().normalize();
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      Optional<ProjectFile> project =
          mayBePlanted(folder, file)
              ? Optional.empty()
              : projectIn(folder, settings, Optional.empty());
      if (project.isPresent() && project.get().lists(file)) {
        project.get().variables(settings);
        return project;
      } else if (project.isPresent() && file.equals(folder.resolve(ProjectFile.NAME))) {
        throw new InvalidPipelineException(
            new Place(pipeline.toString(), 0), "is a project's file; name its folder");
      }
    }
    if (settings.env() != null) {
      throw new InvalidPipelineException(
          new Place(pipeline.toString(), 0),
          "no "
              + ProjectFile.NAME
              + " lists it, so --env means nothing; list it, or leave that out");
    }
    return Optional.empty();
  }

  /** The plugins that a project's pipelines share, or those beside a lone one. */
  public PluginHost plugins(Path pipeline, Optional<ProjectFile> project) {
    if (project.isEmpty()) {
      return installation.pluginsBeside(pipeline);
    }
    Path folder = project.get().folder();
    Path real = project.get().sandbox().map(Sandbox::original).orElse(folder);
    return installation.pluginsIn(
        Stream.concat(
                Stream.of(real),
                project.get().pipelines().stream()
                    .map(file -> real.resolve(folder.relativize(file)).resolveSibling("")))
            .distinct()
            .toList());
  }

  /** Reads a pipeline as far as its name, and notes the files that it takes. */
  public Unbound read(
      PipelineText text,
      Settings settings,
      Optional<ProjectFile> project,
      PluginHost plugins,
      ReadFiles files) {
    Node.Mapping own = root(text, files);
    Node.Mapping root = project.map(found -> Defaults.under(own, found.defaults())).orElse(own);
    Diagnostics diagnostics = new Diagnostics();
    if (project.isPresent() && root.find("name").isEmpty()) {
      throw new InvalidPipelineException(
          root.place(),
          "a pipeline of a project needs a name; if this file is none, keep it out of pipelines");
    } else if (project.isEmpty() && root.find("needs").isPresent()) {
      diagnostics.add(
          root.section("needs").place(),
          "needs is for a pipeline of a project; list this one in a " + ProjectFile.NAME);
    }
    Workspace workspace =
        workspace(text.file(), root, project, plugins, settings, files, diagnostics);
    return new Unbound(
        workspace, () -> new PipelineBinder(workspace, root, own, diagnostics).bind());
  }

  /** Reads only where a pipeline lives or, given a folder, a project. */
  public Workspace workspace(PipelineText text, Settings settings) {
    if (Files.isDirectory(text.file())) {
      return workspace(project(text.file(), settings, Optional.empty()), settings);
    }
    Optional<ProjectFile> project = projectOf(text.file(), settings);
    ReadFiles files = new ReadFiles();
    return workspace(
        text.file(), root(text, files), project, plugins(text.file(), project), settings, files);
  }

  /** What a project's pipelines have in common. */
  public Workspace workspace(ProjectFile project, Settings settings) {
    Path file = project.folder().resolve(ProjectFile.NAME);
    return workspace(
        file,
        Node.Mapping.empty(new Place(file.toString(), 0)),
        Optional.of(project),
        plugins(file, Optional.of(project)),
        settings,
        project.files().fork());
  }

  /** A workspace in a folder that need hold no pipeline. */
  public Workspace bareWorkspace(Path folder, Settings settings) {
    Path file = folder.resolve("pipeline.yaml");
    return workspace(
        file,
        Node.Mapping.empty(new Place(file.toString(), 0)),
        Optional.empty(),
        installation.plugins(),
        settings,
        new ReadFiles());
  }

  private Workspace workspace(
      Path file,
      Node.Mapping root,
      Optional<ProjectFile> project,
      PluginHost plugins,
      Settings settings,
      ReadFiles files) {
    Diagnostics diagnostics = new Diagnostics();
    Workspace workspace = workspace(file, root, project, plugins, settings, files, diagnostics);
    diagnostics.throwIfAny();
    return workspace;
  }

  private Workspace workspace(
      Path given,
      Node.Mapping root,
      Optional<ProjectFile> project,
      PluginHost plugins,
      Settings settings,
      ReadFiles files,
      Diagnostics diagnostics) {
    Path file = given.toAbsolutePath().normalize();
    Path folder = Disk.parent(file);
    plugins.reportWarningsTo(warnings);
    Map<String, Binder.Connection> connections =
        Connections.of(given, root, project, settings, files, diagnostics);
    PathNames paths =
        new PathNames(folder, connections.keySet(), project.flatMap(ProjectFile::sandbox));
    SettingValues values =
        new SettingValues(
            settings,
            project.map(found -> found.variables(settings)).orElse(Map.of()),
            plugins,
            secrets,
            files);
    Function<Diagnostics, Binder> binders =
        found -> new Binder(paths, values, secrets, connections, found, Map.of());
    Binder binder = binders.apply(diagnostics);
    Node.Entry noLimits = new Node.Entry(root.place(), "limits", new Node.Empty(root.place()));
    Limits limits =
        root.find("limits")
            .map(entry -> binder.bind(entry, Limits.class))
            .orElseGet(() -> requireNonNull(binder.bind(noLimits, Limits.class)));
    Optional<String> name = root.find("name").map(entry -> binder.bind(entry, String.class));
    String stem = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    String defaultName = Objects.toString(folder.getFileName(), "") + "/" + stem;
    StateFolder state =
        name.map(pinned -> StateFolder.ofNamed(folder, pinned, defaultName))
            .orElse(new StateFolder(folder, stem));
    if (project.isPresent()) {
      StateFolder shared =
          new StateFolder(
              project.get().folder(), project.get().environment(settings).key(), name.orElse(stem));
      state =
          name.isPresent() && paths.sandbox().isEmpty()
              ? stateInProject(
                  shared,
                  state,
                  new StateFolder(folder, stem),
                  project.get(),
                  root.place(),
                  diagnostics)
              : shared;
    }
    return new Workspace(
        new Workspace.Identity(name.orElse(defaultName), state, file, files),
        paths,
        limits,
        plugins,
        values,
        binders);
  }

  /**
   * What a pipeline has done before it joined is not forgotten, and no environment is guessed for
   * it.
   */
  private static StateFolder stateInProject(
      StateFolder shared,
      StateFolder alone,
      StateFolder unnamed,
      ProjectFile project,
      Place place,
      Diagnostics diagnostics) {
    if (shared.isUsed()) {
      return shared;
    } else if (shared.environment().isEmpty() && alone.isUsed()) {
      return alone;
    }
    Stream.concat(
            Stream.of(alone, new StateFolder(shared.home(), shared.name()), unnamed),
            shared.inEnvironmentsOtherThan(project.environments()).stream())
        .filter(before -> before.isUsed() && !before.root().equals(shared.root()))
        .findFirst()
        .ifPresent(
            before ->
                diagnostics.add(
                    place,
                    "it has state from before, which would be forgotten; move %s to %s, or to the same place in the environment that it ran as, and likewise any %s"
                        .formatted(
                            before.path(),
                            shared.path(),
                            before.root().resolve("database.mv.db"))));
    return shared;
  }

  private Optional<ProjectFile> projectIn(
      Path folder, Settings settings, Optional<Sandbox> sandbox) {
    return ProjectFile.in(
        folder,
        sandbox,
        (files, diagnostics) ->
            new Binder(
                new PathNames(folder, Set.of(), sandbox),
                new SettingValues(settings, Map.of(), installation.plugins(), secrets, files),
                secrets,
                Map.of(),
                diagnostics,
                Map.of()));
  }

  /** Where anyone may write, a stranger's project could give the pipeline commands to run. */
  private static boolean mayBePlanted(Path folder, Path pipeline) {
    Path file = folder.resolve(ProjectFile.NAME);
    try {
      return Disk.POSIX
          && Files.exists(file)
          && Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE)
          && !Files.getOwner(file, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(pipeline));
    } catch (IOException cannotTell) {
      return true;
    }
  }

  private static Node.Mapping root(PipelineText text, ReadFiles files) {
    Path file = text.file();
    Place whole = new Place(file.toString(), 0);
    if (Files.isDirectory(file)) {
      throw new InvalidPipelineException(whole, "is a folder; name the pipeline's YAML file");
    }
    Node root =
        text.yaml()
            .map(yaml -> YamlReader.read(yaml, file, files))
            .orElseGet(() -> YamlReader.read(file, files));
    if (root instanceof Node.Mapping mapping) {
      return mapping;
    }
    throw new InvalidPipelineException(
        whole, "is not a pipeline, which is YAML with the keys files, source and sinks");
  }
}
