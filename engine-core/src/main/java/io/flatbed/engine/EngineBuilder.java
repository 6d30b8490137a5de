package io.flatbed.engine;

import io.flatbed.api.Step;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.facade.DefaultEngine;
import io.flatbed.core.plugin.Installation;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The choices that last as long as an {@link Engine}. */
public final class EngineBuilder {
  private final List<Path> pluginFolders = new ArrayList<>();
  private final List<Class<? extends Record>> steps = new ArrayList<>();
  private Consumer<String> warnings =
      sentence -> LoggerFactory.getLogger(Engine.class).warn(sentence);
  private Consumer<String> crashPoints =
      point -> LoggerFactory.getLogger(Engine.class).debug(point);

  // Reading the system's zone takes a moment, which is left to the warm-up.
  private Supplier<Clock> clock = Clock::systemDefaultZone;

  EngineBuilder() {}

  /**
   * Adds a folder of plugins, such as an installation's {@code plugins}. A process reads each set
   * of folders once.
   */
  public EngineBuilder plugins(Path folder) {
    pluginFolders.add(folder);
    return this;
  }

  /** Adds steps from the program's own class path: records that are marked {@link Step}. */
  public EngineBuilder steps(List<Class<? extends Record>> records) {
    steps.addAll(records);
    return this;
  }

  /**
   * Says who hears, on any thread, what an operator should know but is no delivery's result. By
   * default SLF4J does.
   */
  public EngineBuilder warnings(Consumer<String> listener) {
    warnings = listener;
    return this;
  }

  /**
   * For tests: says who hears of each point of a commit at which a crash would leave something
   * different behind. The points' names may change.
   */
  public EngineBuilder crashPoints(Consumer<String> listener) {
    crashPoints = listener;
    return this;
  }

  /** Gives the time and zone of deliveries, by default the system's. */
  public EngineBuilder clock(Clock source) {
    clock = () -> source;
    return this;
  }

  /** Makes the engine, which opens its plugins when it first needs them. */
  public Engine build() {
    return new DefaultEngine(
        new Installation(pluginFolders, steps),
        warnings::accept,
        clock,
        crashPoints::accept,
        new Disk());
  }
}
