package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A {@code flatbed watch} in a process of its own. */
public final class Watching implements AutoCloseable {
  private final Feed feed;
  private final Process process;

  public Watching(Feed feed, String... pipelines) throws IOException {
    this.feed = feed;
    process =
        Product.process(
                feed.folder,
                Stream.concat(Stream.of("watch"), Stream.of(pipelines)).toArray(String[]::new))
            .redirectErrorStream(true)
            .redirectOutput(feed.folder.resolve("log").toFile())
            .start();
  }

  public Process process() {
    return process;
  }

  public String said() {
    return feed.text("log");
  }

  /** Waits for something, and fails at once if the process ends first. */
  public void await(String what, BooleanSupplier condition) {
    Product.eventually(what, () -> condition.getAsBoolean() || !process.isAlive());
    assertThat(condition.getAsBoolean()).as("%s, after: %s", what, said()).isTrue();
  }

  public void awaitSaying(String words) {
    await("it says " + words, () -> said().contains(words));
  }

  public void awaitFile(String name) {
    await(name + " is there", () -> Files.exists(feed.folder.resolve(name)));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
