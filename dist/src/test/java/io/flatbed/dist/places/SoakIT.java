package io.flatbed.dist.places;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.TestStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Files go from SFTP to a table and S3 while the process is killed at random, and a receiver takes
 * each output as it comes. The properties {@code soak.files} and {@code soak.kills} make it longer.
 */
class SoakIT extends FeedTest {
  private static final int FILES = Integer.getInteger("soak.files", 40);
  private static final int KILLS = Integer.getInteger("soak.kills", 3);

  private static final int KILLED = 128 + 9;

  private final List<String> received = new ArrayList<>();

  @Test
  void nothingIsLostOrDoubled() throws IOException {
    TestStore partner = OpenSsh.plain().emptyStore(feed.folder.resolve("far"));
    TestStore lake = S3Proxy.running().emptyStore(feed.folder);
    feed.put(
        "connections.yaml",
        (partner.connections() + lake.connections().replace("far", "lake"))
            .replaceAll("connections: \\{(.*)}", "$1"));
    feed.pipeline(
        "files: {path: %s/in/*.csv, archive: %s/done/, settle: 0s}"
            .formatted(partner.root(), partner.root()),
        "source: csv",
        "sinks: [{table: {name: t}}, {csv: \"lake:/${file.name}\"}]");
    feed.sql("create table t (n int)");
    List<String> rows = IntStream.range(0, FILES).mapToObj(Integer::toString).toList();
    rows.forEach(row -> feed.put("far/in/" + row + ".csv", "n\n" + row + "\n"));

    int killed = 0;
    Random random = new Random(18);
    for (int kill = 0; kill < KILLS; kill++) {
      int archived = feed.listing("far/done").size();
      Process process =
          Product.process(feed.folder, "run", "feed.yaml")
              .redirectErrorStream(true)
              .redirectOutput(feed.folder.resolve("said").toFile())
              .start();
      Product.eventually(
          "a further file is archived",
          () -> !process.isAlive() || feed.listing("far/done").size() > archived + 1);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(300)));
      int exitCode = process.destroyForcibly().onExit().join().exitValue();
      assertThat(exitCode).as(feed.text("said")).isIn(0, KILLED);
      killed += exitCode == KILLED ? 1 : 0;
      receive(lake);
    }
    feed.run(0);
    receive(lake);

    assertThat(killed).isPositive();
    System.out.println(killed + " runs were killed");
    assertThat(feed.sql("select n from t order by n")).isEqualTo(rows);
    assertThat(received)
        .containsExactlyInAnyOrderElementsOf(rows.stream().map(row -> "n\n" + row + "\n").toList());
    assertThat(feed.listing("far"))
        .containsExactlyInAnyOrderElementsOf(
            rows.stream().map(row -> "done/" + row + ".csv").toList());
    assertThat(feed.litter()).isEmpty();
  }

  private void receive(TestStore lake) throws IOException {
    for (Map.Entry<String, String> output : lake.files().entrySet()) {
      received.add(output.getValue());
      lake.delete(output.getKey());
    }
  }
}
