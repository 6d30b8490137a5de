package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.LargeFile;
import io.flatbed.dist.support.PluginJar;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import io.flatbed.dist.support.Said;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a real local cluster, with two executor processes on loopback. */
class SparkIT {
  private static final String MASTER = "local-cluster[2,1,1024]";

  /**
   * Notes each process that it works in. Some way into an executor's task, it does what a marker
   * file says, once.
   */
  private static final String WITNESS =
      """
      @Step(name = "witness", doc = "Notes its process.")
      record Witness() implements Validator {
        @Override public boolean isIndependent() { return true; }

        @Override public Check bind(Schema input, Context context) {
          java.io.File folder = context.folder().toFile();
          boolean isExecutor = System.getProperty("flatbed.home") == null;
          return Check.stateless((row, problems) -> {
            try {
              if (isExecutor && row.origin().record() == 20_000) {
                new java.io.File(folder, "executor-" + ProcessHandle.current().pid()).createNewFile();
                if (new java.io.File(folder, "halt").delete()) {
                  Runtime.getRuntime().halt(137);
                } else if (new java.io.File(folder, "hang").renameTo(new java.io.File(folder, "hanging"))) {
                  Thread.sleep(600_000);
                }
              }
            } catch (java.io.IOException | InterruptedException e) {
              throw new IllegalStateException(e);
            }
          });
        }
      }
      """;

  @TempDir private Path folder;

  private Feed feed;
  private Map<String, String> local;

  @BeforeEach
  void runLocally() throws IOException {
    String given = System.getenv("SPARK_HOME");
    Programs.require(given != null, "set SPARK_HOME, as .ci/run does");
    // Executors write their logs into it.
    PathUtils.copyDirectory(
        Path.of(given, "jars"), Files.createDirectories(folder.resolve("spark/jars")));
    Files.createFile(folder.resolve("spark/RELEASE"));
    Feed alone = feed("alone");
    local = LargeFile.resultOf(alone, alone.cli("run", "--json").exits(0).out());
    feed = feed("feed");
  }

  @Test
  void anExecutorThatDiesInATaskChangesNothing() {
    feed.put("halt", "");
    Said said = Product.await(process()).exits(0);
    assertThat(LargeFile.resultOf(feed, said.out())).isEqualTo(local);
    assertThat(said.err()).doesNotContain("itself");
    assertThat(feed.listing(""))
        .doesNotContain("halt")
        .noneMatch(name -> name.contains("scratch/"));
    assertThat(feed.listing("").stream().filter(name -> name.startsWith("executor-")))
        .hasSizeGreaterThan(1);
  }

  @Test
  void aDriverThatIsKilledLeavesTheFileToTheNextRun() throws IOException, InterruptedException {
    feed.put("hang", "");
    Process driver =
        process()
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    List<ProcessHandle> executors = new ArrayList<>();
    try {
      Product.eventually(
          "an executor is in its task", () -> Files.exists(feed.folder.resolve("hanging")));
      driver.descendants().forEach(executors::add);
      driver.destroyForcibly().waitFor();
      assertThat(feed.listing("out")).noneMatch(name -> !name.startsWith("."));
      assertThat(LargeFile.resultOf(feed, Product.await(process()).exits(0).out()))
          .isEqualTo(local);
      assertThat(feed.listing("")).noneMatch(name -> name.contains("scratch/"));
    } finally {
      driver.descendants().forEach(executors::add);
      driver.destroyForcibly();
      executors.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private Feed feed(String name) throws IOException {
    Feed made = new Feed(folder.resolve(name));
    made.put(
        "feed.yaml",
        "name: feed\nfiles: inbox/*\nsource: csv\nrejects: {allow: all}\nsteps:\n  - witness\n"
            + LargeFile.TYPED
            + "\nsinks: [{csv: out/a.csv}, {split: {path: 'out/${part}.csv', rows: 90000}}]\n");
    made.put("inbox/a.csv", LargeFile.text(400_000, 9_973));
    new PluginJar("witness").code(WITNESS).installIn(made, "witness.jar");
    return made;
  }

  private ProcessBuilder process() {
    ProcessBuilder builder =
        Product.process(feed.folder, "run", "feed.yaml", "--json", "--spark", MASTER);
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                folder.resolve("spark").toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                folder.toString()));
    return builder;
  }
}
