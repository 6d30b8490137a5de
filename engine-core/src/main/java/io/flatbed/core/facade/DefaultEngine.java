package io.flatbed.core.facade;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.catalog.PluginCatalog;
import io.flatbed.core.config.ProjectFile;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.HistorySearch;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.Version;
import io.flatbed.core.project.ProjectWatch;
import io.flatbed.core.project.Roster;
import io.flatbed.core.share.ShareWorker;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Warnings;
import io.flatbed.core.wiring.Wiring;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Feed;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Project;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.Settings;
import io.flatbed.engine.StepCatalog;
import io.flatbed.engine.Watch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one {@link Engine}. Making it costs nothing: Guice and the plugins start when they are
 * needed.
 */
public final class DefaultEngine implements Engine {
  private final Installation installation;
  private final Wiring wiring;

  public DefaultEngine(
      Installation installation,
      Warnings listener,
      Supplier<Clock> clock,
      CrashPoints crashPoints,
      Disk disk) {
    this.installation = installation;
    wiring = new Wiring(installation, listener, clock, crashPoints, disk);
  }

  @Override
  public String version() {
    return Version.CURRENT;
  }

  @Override
  public Loaded load(PipelineText pipeline, Settings settings) {
    try {
      Roster roster = Roster.around(pipeline, settings, wiring);
      return DefaultFeed.of(
          roster.lineup().at(pipeline.file().toAbsolutePath().normalize()).orElseThrow(),
          roster,
          wiring);
    } catch (InvalidPipelineException e) {
      return new Loaded.Invalid(DefaultFeed.redacted(e.diagnostics(), wiring));
    }
  }

  @Override
  public Project project(Path folder, Settings settings) {
    return throwingMistakes(
        () -> {
          ProjectFile file = wiring.loader.project(folder, settings, Optional.empty());
          return new DefaultProject(
              file.folder(), settings, Roster.of(file, settings, wiring), member -> true, wiring);
        });
  }

  @Override
  public Watch watch(List<Feed> feeds, RunListener listener) throws IOException {
    List<ProjectWatch.Choice> choices = new ArrayList<>();
    for (Feed feed : feeds) {
      if (!(feed instanceof DefaultFeed own && own.wiring() == wiring)) {
        throw new IllegalArgumentException(feed.name() + " was not loaded by this engine");
      }
      choices.add(
          new ProjectWatch.Choice(own.roster(), member -> member.file().equals(feed.file())));
    }
    return new ProjectWatch(choices, listener, wiring).requiringAll();
  }

  @Override
  public HistoryPage history(PipelineText pipeline, Settings settings, HistoryQuery query)
      throws IOException {
    if (Files.isDirectory(pipeline.file())) {
      throw new PipelineException(
          pipeline + " is a folder; name a pipeline's YAML file, or use status");
    }
    return HistorySearch.page(
        wiring.history(throwingMistakes(() -> wiring.loader.workspace(pipeline, settings))), query);
  }

  @Override
  public StepCatalog catalog() {
    return new PluginCatalog(installation.plugins());
  }

  @Override
  public StepCatalog catalog(Path pipeline) {
    return new PluginCatalog(
        Files.isDirectory(pipeline)
            ? installation.pluginsIn(List.of(pipeline))
            : installation.pluginsBeside(pipeline));
  }

  @Override
  public void command(
      String name,
      Map<String, List<String>> options,
      Optional<PipelineText> pipeline,
      Settings settings,
      OutputStream out) {
    Workspace workspace =
        throwingMistakes(
            () ->
                pipeline
                    .map(text -> wiring.loader.workspace(text, settings))
                    .orElseGet(() -> wiring.loader.bareWorkspace(Path.of(""), settings)));
    wiring.command(workspace, name, options, out);
  }

  @Override
  public String work(String assignment) throws IOException {
    return ShareWorker.work(
        assignment,
        (file, settings) ->
            throwingMistakes(
                () ->
                    Roster.around(PipelineText.inFile(file), settings, wiring)
                        .lineup()
                        .at(file)
                        .orElseThrow()
                        .requirePipeline()),
        workspace -> new RunEnvironment(workspace, wiring.storesToLook(workspace)),
        this::explain);
  }

  @Override
  public String explain(Throwable error) {
    return redact(Failures.describe(error));
  }

  @Override
  public String redact(String text) {
    return wiring.secrets.redact(text);
  }

  /**
   * In the order in which a run needs them. Every delivery compares records, formats numbers, takes
   * a digest and writes JSON, each slow the first time.
   */
  @Override
  public void warmUp() {
    installation.plugins();
    wiring.warmUp();
    StoredJson.prepare(Task.RecordHistory.class);
    Digests.of(
        String.format(
            Locale.ROOT, "%,d %s", 1, new FileVersion(0, 0).equals(new FileVersion(0, 1))));
    StoredJson.prepare(Plan.class);
    Stream.of(Task.class.getPermittedSubclasses()).forEach(StoredJson::prepare);
  }

  @Override
  public void close() {
    wiring.threads.close();
  }

  private static <T> T throwingMistakes(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (InvalidPipelineException e) {
      throw e.asPipelineException();
    }
  }
}
