package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.PluginJar;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WatchIT extends FeedTest {
  private static final String FILES =
      "files: {path: %s/*, archive: done/, settle: 0s, poll: 50ms}\nsource: csv";

  private Process watch;

  private void watch(String... arguments) throws IOException {
    watch =
        Product.process(feed.folder, arguments)
            .redirectErrorStream(true)
            .redirectOutput(feed.folder.resolve("log").toFile())
            .start();
  }

  @AfterEach
  void stop() {
    watch.destroyForcibly();
  }

  private void arrives(String name, String content) throws IOException {
    Files.move(
        feed.put("upload", content),
        Files.createDirectories(feed.folder.resolve(name).getParent())
            .resolve(Path.of(name).getFileName()));
  }

  private void awaitArchived(String name) {
    Product.eventually(name + " is archived", () -> feed.listing("done").contains(name));
  }

  @Test
  void oneFailingFeedHoldsUpNoOtherTellsOnceAndComesBack() throws Exception {
    try (Mailbox mailbox = new Mailbox(Ports.free())) {
      feed.pipeline(FILES.formatted("inbox"), "sinks: [{table: {name: first, create: true}}]");
      feed.put(
          "other.yaml",
          FILES.formatted("share")
              + "\nsinks: [{table: later}]\n"
              + Mailbox.notifier(mailbox.port(), "security: none"));
      arrives("share/b.csv", "n\n2\n");
      watch("watch", "other.yaml", "feed.yaml");
      arrives("inbox/a.csv", "n\n1\n");
      awaitArchived("a.csv");
      Product.eventually(
          "it tries again",
          () ->
              feed.text("log").lines().filter(line -> line.contains("b.csv: failed")).count() > 1);

      feed.cli("run").exits(0);
      feed.sql("create table later (n int)");
      awaitArchived("b.csv");
      assertThat(mailbox.subjects()).containsExactly("b.csv could not be loaded");
      watch.destroy();
      assertThat(watch.waitFor()).isZero();
      assertThat(feed.sql("select * from first, later")).containsExactly("1,2");
      assertThat(feed.litter()).isEmpty();
    }
  }

  @Test
  void aSignalRollsBackTheDeliveryUnderWay() throws Exception {
    new PluginJar("vendor")
        .code(
            """
            @Step(name = "slow", doc = "") record Slow() implements Validator {
              public Check bind(Schema input, Context context) { return (row, problems) -> java.util.concurrent.locks.LockSupport.parkNanos(100_000); }
            }\
            """)
        .installIn(feed, "vendor.jar");
    feed.pipeline(FILES.formatted("inbox"), "steps: [slow]", TO_FILE);
    arrives("inbox/a.csv", "n\n" + "1\n".repeat(5_000_000));
    watch("watch", "feed.yaml");
    Product.eventually(
        "it has begun", () -> feed.litter().stream().anyMatch(name -> name.endsWith(".tmp")));
    watch.destroy();
    assertThat(watch.waitFor()).isZero();
    assertThat(feed.litter()).isEmpty();
    assertThat(feed.listing(".")).contains("inbox/a.csv").doesNotContain("out/a.csv");
  }
}
