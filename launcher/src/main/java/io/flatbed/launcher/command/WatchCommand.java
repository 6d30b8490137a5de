package io.flatbed.launcher.command;

import static java.util.stream.Collectors.joining;

import io.flatbed.core.config.Pipeline;
import io.flatbed.core.delivery.RunOptions;
import io.flatbed.core.run.Watch;
import io.flatbed.launcher.output.Reporter;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Loads the files of one or more pipelines as they arrive, until it is stopped.")
public final class WatchCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "PIPELINE", description = "The pipelines' YAML files.")
  private List<Path> pipelines = new ArrayList<>();

  @CommandLine.Option(names = "--json", description = "Prints a line of JSON for each delivery.")
  private boolean json;

  @Mixin private final SettingsOptions settings = new SettingsOptions();

  private final Engine engine;

  @Inject
  WatchCommand(Engine engine) {
    this.engine = engine;
  }

  /** Each pipeline has a thread of its own, so that none holds up another. */
  @Override
  public Integer call() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    List<Watch> watches = new ArrayList<>();
    for (Path file : pipelines) {
      Pipeline pipeline = engine.load(file, settings);
      Watch watch =
          engine
              .wire(
                  pipeline,
                  new RunOptions(false, false),
                  Reporter.withoutProgress(engine.terminal(), json))
              .getInstance(Watch.class);
      watches.forEach(watch::runBeside);
      watches.add(watch);
      threads.add(
          new Thread(watch::run, "flatbed-watch-" + pipeline.workspace().identity().name()));
    }
    engine
        .terminal()
        .err()
        .println("Watching " + pipelines.stream().map(Path::toString).collect(joining(", ")) + ".");
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return 0;
  }
}
