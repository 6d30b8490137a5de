package io.flatbed.core.wiring;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.ProvisionException;
import io.flatbed.api.Command;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.PipelineLoader;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.history.History;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.remote.StoreSupport;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.run.DatabaseTurns;
import io.flatbed.core.run.Peers;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.store.LocalStore;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Secrets;
import io.flatbed.core.support.Threads;
import io.flatbed.core.support.Transfers;
import io.flatbed.core.support.Warnings;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What all the pipelines of one engine share. Each run has an injector of its own: a child would
 * first try each class in its parent, and failing there takes longer than the wiring itself.
 */
public final class Wiring {
  public final Secrets secrets = new Secrets();
  public final Threads threads = new Threads();
  public final Warnings warnings;
  public final Disk disk;
  public final PipelineLoader loader;
  private final Supplier<Clock> clock;
  private final CrashPoints crashPoints;
  private final SortBudget sortBudget = new SortBudget();
  private final DatabaseTurns databaseTurns = new DatabaseTurns();

  public Wiring(
      Installation installation,
      Warnings listener,
      Supplier<Clock> clock,
      CrashPoints crashPoints,
      Disk disk) {
    this.disk = disk;
    this.clock = Suppliers.memoize(clock::get);
    this.crashPoints = crashPoints;
    warnings = sentence -> listener.warn(secrets.redact(sentence));
    loader = new PipelineLoader(installation, secrets, warnings);
  }

  public Clock clock() {
    return clock.get();
  }

  /** Guice is slow the first time. */
  public void warmUp() {
    Guice.createInjector(this::bindShared);
  }

  private void bindShared(Binder binder) {
    binder.bind(Warnings.class).toInstance(warnings);
    binder.bind(Secrets.class).toInstance(secrets);
    binder.bind(Threads.class).toInstance(threads);
    binder.bind(Clock.class).toInstance(clock());
    binder.bind(CrashPoints.class).toInstance(crashPoints);
    binder.bind(Disk.class).toInstance(disk);
    binder.bind(SortBudget.class).toInstance(sortBudget);
    binder.bind(DatabaseTurns.class).toInstance(databaseTurns);
  }

  public History history(Workspace workspace) {
    return new History(workspace.state(), disk, warnings);
  }

  /** Makes one part of a new run of a pipeline, and throws what its constructors throw. */
  public <T> T make(
      Class<T> part, Pipeline pipeline, RunOptions options, RunListener listener, Peers peers)
      throws IOException {
    try {
      return Guice.createInjector(
              this::bindShared, new PipelineModule(this, pipeline, options, listener, peers))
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

  /** The same for one that changes nothing. */
  public <T> T makeToLook(Class<T> part, Pipeline pipeline, Peers peers) throws IOException {
    return make(part, pipeline, new RunOptions(true, false), result -> {}, peers);
  }

  /** Runs a plugin's command. */
  public void command(
      Workspace workspace, String name, Map<String, List<String>> options, OutputStream out) {
    ConfiguredStep<Command> command =
        workspace.configure(
            workspace.plugins().find("command", name, List.of(Command.class)),
            Command.class,
            options);
    try (RunEnvironment environment = new RunEnvironment(workspace, storesToLook(workspace))) {
      command.run(() -> command.step().run(environment, out));
    }
  }

  public Stores storesToLook(Workspace workspace) {
    return stores(workspace, true, new Transfers(result -> {}));
  }

  Stores stores(Workspace workspace, boolean isDryRun, Transfers transfers) {
    return new Stores(
        workspace,
        new LocalStore(disk, crashPoints),
        new StoreSupport(
            workspace.state(), isDryRun, disk, clock(), transfers, crashPoints, warnings));
  }
}
