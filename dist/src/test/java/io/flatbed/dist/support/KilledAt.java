package io.flatbed.dist.support;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a pipeline, and has its own process killed on reaching the nth step of a commit. */
public final class KilledAt {
  public static final int KILLED = 128 + 9;

  private KilledAt() {}

  public static void main(String[] arguments) {
    AtomicInteger left = new AtomicInteger(Integer.parseInt(arguments[0]));
    Said said =
        Product.run(
            Map.of(),
            List.of(arguments).subList(1, arguments.length),
            point -> {
              if (left.decrementAndGet() == 0) {
                System.out.println(point);
                killThisProcess();
              }
            });
    System.out.println(said.all());
    System.exit(said.exitCode());
  }

  public static Said step(int step, Feed feed) {
    return Product.await(process(step, "run", feed.pipelineFile().toString()));
  }

  /** Such a process, for any command line. */
  public static ProcessBuilder process(int step, String... arguments) {
    ProcessBuilder process =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            "-Dflatbed.home=" + Product.HOME,
            "-Dflatbed.repository=" + Product.REPOSITORY,
            KilledAt.class.getName(),
            Integer.toString(step));
    process.command().addAll(List.of(arguments));
    return process;
  }

  private static void killThisProcess() {
    try {
      new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start();
      Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
