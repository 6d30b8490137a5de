package io.flatbed.core.run;

import com.google.inject.AbstractModule;
import io.flatbed.api.Environment;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.store.LocalStore;

/** Wires the engine for one pipeline, in a child of the process's injector. */
public final class PipelineModule extends AbstractModule {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunListener listener;

  public PipelineModule(Pipeline pipeline, RunOptions options, RunListener listener) {
    this.pipeline = pipeline;
    this.options = options;
    this.listener = listener;
  }

  @Override
  protected void configure() {
    bind(Pipeline.class).toInstance(pipeline);
    bind(Workspace.class).toInstance(pipeline.workspace());
    bind(StateFolder.class).toInstance(pipeline.workspace().state());
    bind(Watchdog.class)
        .toInstance(new Watchdog(pipeline.allSteps(), pipeline.workspace().limits().stall()));
    bind(RunOptions.class).toInstance(options);
    bind(RunListener.class).toInstance(listener);
    bind(Store.class).to(LocalStore.class);
    bind(Environment.class).to(RunEnvironment.class);
  }
}
