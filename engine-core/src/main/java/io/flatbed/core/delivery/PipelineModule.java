package io.flatbed.core.delivery;

import com.google.inject.AbstractModule;
import io.flatbed.api.Environment;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.pipeline.Workspace;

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
    bind(RunOptions.class).toInstance(options);
    bind(RunListener.class).toInstance(listener);
    bind(Environment.class).to(RunEnvironment.class);
  }
}
