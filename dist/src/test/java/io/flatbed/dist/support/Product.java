package io.flatbed.dist.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.engine.Engine;
import io.flatbed.engine.EngineBuilder;
import io.flatbed.launcher.Flatbed;
import io.flatbed.launcher.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The packaged product, run in this process with its plugins in their own class loaders, or as a
 * process of its own.
 */
public final class Product {
  public static final Path HOME = Path.of(System.getProperty("flatbed.home"));
  public static final Path REPOSITORY =
      Path.of(System.getProperty("flatbed.repository")).normalize();

  public static final Path PLUGINS = HOME.resolve("plugins");

  private Product() {}

  /** An engine with the packaged plugins. */
  public static EngineBuilder engine() {
    return Engine.builder().plugins(PLUGINS);
  }

  public static Said run(Map<String, String> environment, List<String> arguments) {
    return run(environment, arguments, point -> {});
  }

  /** Runs with a listener at each step of the commit. */
  public static Said run(
      Map<String, String> environment, List<String> arguments, Consumer<String> crashPoints) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(out, err, false, environment);
    int exitCode =
        new Flatbed(terminal, engine().crashPoints(crashPoints))
            .run(arguments.toArray(String[]::new));
    return new Said(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  public static Said run(String... arguments) {
    return run(Map.of(), List.of(arguments));
  }

  /** A process for the start script, in a folder. */
  public static ProcessBuilder process(Path folder, String... arguments) {
    return new ProcessBuilder(
            Stream.concat(Stream.of(HOME.resolve("bin/flatbed").toString()), Stream.of(arguments))
                .toList())
        .directory(folder.toFile());
  }

  /** Waits for something that another process or thread is to bring about. */
  public static void eventually(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plusSeconds(120);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as(what).isBefore(deadline);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
  }

  /** Runs any process to its end. */
  public static Said await(ProcessBuilder builder) {
    try {
      Path out = Files.createTempFile("flatbed", ".out");
      Path err = Files.createTempFile("flatbed", ".err");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", builder.command()).isTrue();
        return new Said(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Runs a feed under a limit on the size of files, which makes writes fail as on a full disk
   * without needing root.
   */
  public static Said runWithSmallFiles(Feed feed) {
    return await(
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f 400; exec \"$0\" run feed.yaml --json",
                HOME.resolve("bin/flatbed").toString())
            .directory(feed.folder.toFile()));
  }
}
