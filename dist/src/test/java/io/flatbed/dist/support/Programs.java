package io.flatbed.dist.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Programs that the tests need, and that a machine may lack. */
public final class Programs {
  public static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private Programs() {}

  /**
   * Skips the test if a program is missing. {@link SkipSummary} tells of that, and in CI it is a
   * failure.
   */
  public static void require(boolean installed, String remedy) {
    Assumptions.assumeTrue(installed, remedy);
  }

  /** A program on the PATH. The test is skipped if there is none. */
  public static String onPath(String name, String remedy) {
    Optional<Path> found =
        Splitter.on(':')
            .splitToStream(System.getenv("PATH") + ":/usr/sbin")
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), name + " is missing; " + remedy);
    return found.orElseThrow().toString();
  }

  /** Starts a server that ends with this process, and waits until it listens. */
  public static Process serve(ProcessBuilder server, int port) throws IOException {
    Process process =
        server.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Product.eventually(
        server.command() + " listens", () -> !process.isAlive() || Ports.answers(port));
    assertThat(process.isAlive()).as("%s runs", server.command()).isTrue();
    return process;
  }
}
