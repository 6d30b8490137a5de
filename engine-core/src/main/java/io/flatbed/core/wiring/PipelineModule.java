package io.flatbed.core.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import io.flatbed.api.Environment;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.context.RunEnvironment;
import io.flatbed.core.input.Decrypter;
import io.flatbed.core.remote.Stores;
import io.flatbed.core.run.Peers;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.step.Watchdog;
import io.flatbed.core.support.Threads;
import io.flatbed.core.support.Transfers;
import io.flatbed.engine.RunListener;
import io.flatbed.engine.RunOptions;

/** Wires the engine for one run of a pipeline, in a child of the engine's injector. */
final class PipelineModule extends AbstractModule {
  private final Wiring wiring;
  private final Peers peers;
  private final Pipeline pipeline;
  private final RunOptions options;
  private final RunListener listener;

  PipelineModule(
      Wiring wiring, Pipeline pipeline, RunOptions options, RunListener listener, Peers peers) {
    this.wiring = wiring;
    this.peers = peers;
    this.pipeline = pipeline;
    this.options = options;
    this.listener = listener;
  }

  @Override
  protected void configure() {
    bind(Pipeline.class).toInstance(pipeline);
    bind(Workspace.class).toInstance(pipeline.workspace());
    bind(StateFolder.class).toInstance(pipeline.workspace().state());

    bind(Peers.class).toInstance(peers);
    bind(RunOptions.class).toInstance(options);
    bind(RunListener.class).toInstance(listener);

    bind(Environment.class).to(RunEnvironment.class);
    Transfers transfers = new Transfers(listener);
    Stores stores = wiring.stores(pipeline.workspace(), options.dryRun(), transfers);
    bind(Transfers.class).toInstance(transfers);
    bind(Stores.class).toInstance(stores);
    bind(Store.class).toInstance(stores);
    bind(Decrypter.class)
        .toInstance(
            new Decrypter(
                pipeline.decryption(), pipeline.workspace().limits().unzippedSize(), transfers));
  }

  @Provides
  Watchdog watchdog(Threads threads) {
    return new Watchdog(pipeline.allSteps(), pipeline.workspace().limits().stall(), threads);
  }
}
