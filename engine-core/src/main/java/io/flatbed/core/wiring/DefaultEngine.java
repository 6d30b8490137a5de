package io.flatbed.core.wiring;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import io.flatbed.api.Command;
import io.flatbed.api.store.FileVersion;
import io.flatbed.core.catalog.PluginCatalog;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.PipelineLoader;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.config.yaml.InvalidPipelineException;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.History;
import io.flatbed.core.history.HistorySearch;
import io.flatbed.core.journal.Plan;
import io.flatbed.core.journal.Task;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.Version;
import io.flatbed.core.remote.StoreSupport;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.run.DatabaseTurns;
import io.flatbed.core.run.InboxWatch;
import io.flatbed.core.run.Watches;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.store.LocalStore;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.Threads;
import io.flatbed.core.support.Transfers;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Engine;
import io.flatbed.engine.Feed;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.engine.StepCatalog;
import io.flatbed.engine.Watch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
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
  private final Secrets secrets = new Secrets();
  private final Threads threads = new Threads();
  private final Installation installation;
  private final Warnings warnings;
  private final Disk disk;
  private final Supplier<Clock> clock;
  private final CrashPoints crashPoints;
  private final PipelineLoader loader;
  private final Supplier<Injector> injector;

  public DefaultEngine(
      Installation installation,
      Warnings listener,
      Supplier<Clock> clock,
      CrashPoints crashPoints,
      Disk disk) {
    this.installation = installation;
    this.disk = disk;
    this.clock = clock;
    this.crashPoints = crashPoints;
    warnings = sentence -> listener.warn(secrets.redact(sentence));
    loader = new PipelineLoader(installation, secrets, warnings);
    injector =
        Suppliers.memoize(
            () ->
                Guice.createInjector(
                    binder -> {
                      binder.bind(Warnings.class).toInstance(warnings);
                      binder.bind(Secrets.class).toInstance(secrets);
                      binder.bind(Threads.class).toInstance(threads);
                      binder.bind(Clock.class).toInstance(clock.get());
                      binder.bind(CrashPoints.class).toInstance(crashPoints);
                      binder.bind(Disk.class).toInstance(disk);

                      binder.bind(SortBudget.class);
                      binder.bind(DatabaseTurns.class);
                    }));
  }

  @Override
  public String version() {
    return Version.CURRENT;
  }

  @Override
  public Loaded load(PipelineText pipeline, Settings settings) {
    try {
      return new Loaded.Valid(new DefaultFeed(loader.load(pipeline, settings), this));
    } catch (InvalidPipelineException e) {
      return new Loaded.Invalid(
          e.diagnostics().stream()
              .map(found -> new Diagnostic(found.kind(), found.place(), redact(found.message())))
              .toList());
    }
  }

  @Override
  public Watch watch(List<Feed> feeds, RunListener listener) throws IOException {
    Watches watches = new Watches();
    for (Feed feed : feeds) {
      if (!(feed instanceof DefaultFeed own && own.engine() == this)) {
        throw new IllegalArgumentException(feed.name() + " was not loaded by this engine");
      }
      watches.add(make(InboxWatch.class, own.pipeline(), RunOptions.DEFAULT, listener));
    }
    return watches;
  }

  @Override
  public HistoryPage history(PipelineText pipeline, Settings settings, HistoryQuery query)
      throws IOException {
    return history(loader.workspace(pipeline, settings), query);
  }

  @Override
  public StepCatalog catalog() {
    return new PluginCatalog(installation.plugins());
  }

  @Override
  public StepCatalog catalog(Path pipeline) {
    return new PluginCatalog(installation.pluginsBeside(pipeline));
  }

  @Override
  public void command(
      String name,
      Map<String, List<String>> options,
      Optional<PipelineText> pipeline,
      Settings settings,
      OutputStream out) {
    Workspace workspace =
        pipeline
            .map(text -> loader.workspace(text, settings))
            .orElseGet(() -> loader.bareWorkspace(Path.of(""), settings));
    ConfiguredStep<Command> command =
        workspace.configure(
            workspace.plugins().find("command", name, List.of(Command.class)),
            Command.class,
            options);
    try (RunEnvironment environment =
        new RunEnvironment(
            workspace,
            stores(workspace, new RunOptions(true, false), new Transfers(result -> {})))) {
      command.run(() -> command.step().run(environment, out));
    }
  }

  @Override
  public String explain(Throwable error) {
    return redact(Failures.describe(error));
  }

  @Override
  public String redact(String text) {
    return secrets.redact(text);
  }

  /**
   * In the order in which a run needs them. Every delivery compares records, formats numbers, takes
   * a digest and writes JSON, each slow the first time.
   */
  @Override
  public void warmUp() {
    installation.plugins();
    requireNonNull(injector.get());
    StoredJson.prepare(Task.RecordHistory.class);
    Digests.of(
        String.format(
            Locale.ROOT, "%,d %s", 1, new FileVersion(0, 0).equals(new FileVersion(0, 1))));
    StoredJson.prepare(Plan.class);
    Stream.of(Task.class.getPermittedSubclasses()).forEach(StoredJson::prepare);
  }

  @Override
  public void close() {
    threads.close();
  }

  HistoryPage history(Workspace workspace, HistoryQuery query) throws IOException {
    return HistorySearch.page(new History(workspace.state(), disk, warnings), query);
  }

  Stores stores(Workspace workspace, RunOptions options, Transfers transfers) {
    return new Stores(
        workspace,
        new LocalStore(disk, crashPoints),
        new StoreSupport(
            workspace.state(),
            options.dryRun(),
            disk,
            clock.get(),
            transfers,
            crashPoints,
            warnings));
  }

  /** Makes one part of a new run of a pipeline, and throws what its constructors throw. */
  <T> T make(Class<T> part, Pipeline pipeline, RunOptions options, RunListener listener)
      throws IOException {
    try {
      return injector
          .get()
          .createChildInjector(new PipelineModule(this, pipeline, options, listener))
          .getInstance(part);
    } catch (ProvisionException e) {
      Throwable cause = e.getErrorMessages().iterator().next().getCause();
      if (cause != null) {
        Throwables.throwIfInstanceOf(cause, IOException.class);
        Throwables.throwIfUnchecked(cause);
      }
      throw e;
    }
  }
}
