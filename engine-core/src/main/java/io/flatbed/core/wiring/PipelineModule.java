package io.flatbed.core.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import io.flatbed.api.Environment;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.support.Threads;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;

/** Wires the engine for one run of a pipeline, in a child of the engine's injector. */
final class PipelineModule extends AbstractModule {
  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunListener listener;

  PipelineModule(Pipeline pipeline, RunOptions options, RunListener listener) {
    this.pipeline = pipeline;
    this.options = options;
    this.listener = listener;
  }

  @Override
  protected void configure() {
    bind(Pipeline.class).toInstance(pipeline);
    bind(Workspace.class).toInstance(pipeline.workspace());
    bind(StateFolder.class).toInstance(pipeline.workspace().state());

    bind(RunOptions.class).toInstance(options);
    bind(RunListener.class).toInstance(listener);

    bind(Environment.class).to(RunEnvironment.class);
  }

  @Provides
  Watchdog watchdog(Threads threads) {
    return new Watchdog(pipeline.allSteps(), pipeline.workspace().limits().stall(), threads);
  }
}
