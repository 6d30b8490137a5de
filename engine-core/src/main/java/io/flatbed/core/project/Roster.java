package io.flatbed.core.project;

import com.google.common.collect.Iterables;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.config.yaml.ReadFiles;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.run.Turn;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.ConsoleOptions;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;

/** The pipelines of a project, or a lone one, which a watch can have read anew. */
public final class Roster {
  private final Wiring wiring;
  private final Settings settings;
  private final Optional<PipelineText> given;
  private final PluginHost plugins;
  private final Semaphore places;

  /** What each was last read from, whether or not that was taken. */
  private final Map<Path, ReadFiles> lastRead = new HashMap<>();

  /** Those whose edit was not taken. The next edit of any file may mend them. */
  private final Set<Path> refused = new HashSet<>();

  private volatile Optional<ProjectFile> project;
  private volatile Lineup lineup;
  private List<?> lastLook = List.of();
  private List<?> refusedLook = List.of();

  private Roster(
      Wiring wiring,
      Settings settings,
      Optional<ProjectFile> project,
      Optional<PipelineText> given) {
    this.wiring = wiring;
    this.settings = settings;
    this.project = project;
    this.given = given;
    plugins = wiring.loader.plugins(given.map(PipelineText::file).orElse(Path.of("")), project);
    places = new Semaphore(project.map(ProjectFile::parallel).orElse(1), true);
    lineup = new Lineup(listed().stream().map(this::read).toList());
  }

  public static Roster of(ProjectFile project, Settings settings, Wiring wiring) {
    return new Roster(wiring, settings, Optional.of(project), Optional.empty());
  }

  /** A pipeline, with the others of any project that lists it. */
  public static Roster around(PipelineText pipeline, Settings settings, Wiring wiring) {
    return new Roster(
        wiring,
        settings,
        wiring.loader.projectOf(pipeline.file(), settings),
        Optional.of(pipeline));
  }

  public Lineup lineup() {
    return lineup;
  }

  /** What the project's pipelines have in common. */
  public Workspace workspace() {
    return wiring.loader.workspace(project.orElseThrow(), settings);
  }

  /** It is bound only for those who ask, since nothing else needs its secrets. */
  public ConsoleOptions console() {
    ProjectFile file = project.orElseThrow();
    return file.console(() -> wiring.loader.workspace(file, settings));
  }

  /** Why a pipeline could not run beside all the others, if it could not. */
  public Optional<String> rivalry(Member member) {
    return lineup.rivalry(member, lineup.members());
  }

  Optional<Turn> turn() {
    return project.map(any -> new Turn(places));
  }

  /**
   * Reads what has been edited, once that has stayed the same between two calls. A wrong edit
   * changes nothing.
   */
  synchronized void refresh() {
    Map<Path, Optional<FileVersion>> versions = new HashMap<>();
    Function<Path, Optional<FileVersion>> look =
        file -> versions.computeIfAbsent(file, ReadFiles::versionOf);
    try {
      Set<Path> listed = listed();
      boolean isEdited = !listed.equals(lastRead.keySet());
      for (ReadFiles files :
          Iterables.concat(lastRead.values(), project.map(ProjectFile::files).stream().toList())) {
        isEdited |= files.haveChanged(look);
      }
      List<?> before = lastLook;
      lastLook = List.of(listed, versions);
      if (isEdited && lastLook.equals(before) && !lastLook.equals(refusedLook)) {
        refusedLook = lastLook;
        project =
            project.map(old -> wiring.loader.project(old.folder(), settings, Optional.empty()));
        readEdited();
        refusedLook = List.of();
      }
    } catch (InvalidPipelineException e) {
      wiring.warnings.warn(e.getMessage() + "\nThe watch goes on with the project as it was.");
    }
  }

  private void readEdited() {
    Set<Path> listed = listed();
    lastRead.keySet().retainAll(listed);
    Lineup old = lineup;
    List<Member> edited = new ArrayList<>();
    for (Path file : listed) {
      if (!lastRead.containsKey(file)
          || lastRead.get(file).haveChanged(ReadFiles::versionOf)
          || refused.contains(file)) {
        edited.add(read(file));
      }
    }
    Lineup kept = new Lineup(listed.stream().flatMap(file -> old.at(file).stream()).toList());
    Lineup all = new Lineup(Stream.concat(kept.members().stream(), edited.stream()).toList());
    refused.clear();
    for (Member member : edited) {
      List<String> mistakes =
          Stream.concat(
                  all.mistakesOf(member).stream().map(Diagnostic::toString),
                  project.flatMap(any -> all.rivalry(member, all.members())).stream())
              .toList();
      if (mistakes.isEmpty()) {
        kept = kept.with(member);
      } else {
        refused.add(member.file);
        wiring.warnings.warn(
            String.join("\n", mistakes)
                + (old.at(member.file).flatMap(old::pipelineOf).isPresent()
                    ? "\nThe watch goes on with it as it was."
                    : ""));
      }
    }
    lineup = kept;
  }

  private Set<Path> listed() {
    Set<Path> listed = new TreeSet<>(project.map(ProjectFile::pipelines).orElse(new TreeSet<>()));
    given.ifPresent(text -> listed.add(text.file().toAbsolutePath().normalize()));
    return listed;
  }

  private Member read(Path file) {
    PipelineText text =
        given
            .filter(own -> own.file().toAbsolutePath().normalize().equals(file))
            .orElse(PipelineText.inFile(file));
    ReadFiles files = project.map(found -> found.files().fork()).orElseGet(ReadFiles::new);
    lastRead.put(file, files);
    return Member.read(file, () -> wiring.loader.read(text, settings, project, plugins, files));
  }
}
