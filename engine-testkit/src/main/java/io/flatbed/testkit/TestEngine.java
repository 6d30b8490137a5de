package io.flatbed.testkit;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.flatbed.api.report.Report;
import io.flatbed.core.commit.Result;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.config.PipelineLoader;
import io.flatbed.core.config.Settings;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.plugin.Installation;
import io.flatbed.core.run.PipelineModule;
import io.flatbed.core.run.Run;
import io.flatbed.core.support.CrashPoints;
import io.flatbed.core.support.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The engine, wired with no terminal. */
final class TestEngine {
  private TestEngine() {}

  static Report run(Installation installation, Path file, Path input, RunOptions options)
      throws IOException {
    Injector engine =
        Guice.createInjector(
            binder -> {
              binder.bind(Installation.class).toInstance(installation);
              binder.bind(Warnings.class).toInstance(System.err::println);
              binder.bind(Clock.class).toInstance(Clock.systemUTC());
              binder.bind(CrashPoints.class).toInstance(point -> {});
            });
    Pipeline pipeline =
        engine.getInstance(PipelineLoader.class).load(file, new Settings(Map.of(), Map.of(), null));
    List<Result> results = new ArrayList<>();
    engine
        .createChildInjector(new PipelineModule(pipeline, options, results::add))
        .getInstance(Run.class)
        .files(List.of(input));
    return results.get(results.size() - 1).report();
  }
}
