package io.flatbed.launcher;

import io.flatbed.engine.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** What a Spark executor calls, through a class loader that has only this installation. */
public final class Worker implements UnaryOperator<String> {
  private final Engine engine;

  public Worker(Path home) {
    Logging.configure(false);
    engine = Engine.builder().plugins(home.resolve("plugins")).build();
  }

  @Override
  public String apply(String assignment) {
    try {
      return engine.work(assignment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
