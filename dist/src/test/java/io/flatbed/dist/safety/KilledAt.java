package io.flatbed.dist.safety;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a pipeline, and has its own process killed on reaching the nth step of a commit. */
public final class KilledAt {
  static final int KILLED = 128 + 9;

  private KilledAt() {}

  public static void main(String[] arguments) {
    AtomicInteger left = new AtomicInteger(Integer.parseInt(arguments[0]));
    Said said =
        Product.run(
            Map.of(),
            List.of("run", arguments[1]),
            point -> {
              if (left.decrementAndGet() == 0) {
                System.out.println(point);
                killThisProcess();
              }
            });
    System.out.println(said.all());
    System.exit(said.exitCode());
  }

  /** Starts such a process. */
  static Said step(int step, Feed feed) {
    return Product.await(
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
            Integer.toString(step),
            feed.pipelineFile().toString()));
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
