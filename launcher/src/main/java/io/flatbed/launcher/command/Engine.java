package io.flatbed.launcher.command;

import com.google.inject.Injector;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.PipelineLoader;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.plugin.PluginHost;
import io.flatbed.core.run.PipelineModule;
import io.flatbed.core.run.RunListener;
import io.flatbed.launcher.Terminal;
import jakarta.inject.Inject;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the commands need of the engine. */
final class Engine {
  private final Injector injector;
  private final PipelineLoader loader;
  private final Terminal terminal;

  @Inject
  Engine(Injector injector, PipelineLoader loader, Terminal terminal) {
    this.injector = injector;
    this.loader = loader;
    this.terminal = terminal;
  }

  Terminal terminal() {
    return terminal;
  }

  Pipeline load(Path file, SettingsOptions options) {
    return loader.load(file, options.settings(terminal));
  }

  Workspace workspace(Path file, SettingsOptions options) {
    return loader.workspace(file, options.settings(terminal));
  }

  Workspace bareWorkspace(Path folder) {
    return loader.bareWorkspace(folder, new SettingsOptions().settings(terminal));
  }

  /** The installed plugins, with those beside a pipeline if one is given. */
  PluginHost plugins(@Nullable Path pipeline) {
    Installation installation = injector.getInstance(Installation.class);
    return pipeline == null
        ? installation.plugins()
        : installation.pluginsFor(Disk.parent(pipeline.toAbsolutePath().normalize()));
  }

  Injector wire(Pipeline pipeline, RunOptions options, RunListener listener) {
    return injector.createChildInjector(new PipelineModule(pipeline, options, listener));
  }
}
