package io.flatbed.dist.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EmbeddedDatabaseIT extends FeedTest {
  private static final String FILE = ".flatbed/database.mv.db";
  private int sent;

  @BeforeEach
  void appending() {
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: {name: t, create: true}}]");
  }

  private void send(int files) {
    for (int file = 0; file < files; file++) {
      String name = Integer.toString(++sent);
      feed.put(
          "inbox/" + name + ".csv",
          IntStream.range(0, 100)
              .mapToObj(row -> name + "-" + row + "\n")
              .collect(joining("", "id\n", "")));
    }
  }

  /** What a killed process leaves is the file as it stands while the database is open. */
  @Test
  void anAgedDatabaseKeepsEveryCommitThroughCrashes() {
    // H2 takes space for free 45 seconds after its last use. With this, it ages while the test
    // runs.
    feed.sql("set retention_time 100");
    for (int crash = 0; crash < 10; crash++) {
      int before = sent;
      send(12);
      List<byte[]> afterEachCommit = new ArrayList<>();
      feed.runAndAt("committed", () -> afterEachCommit.add(feed.bytes(FILE))).exits(0);

      for (int commit = 0; commit < 12; commit++) {
        feed.put(FILE, afterEachCommit.get(commit));
        assertThat(feed.sql("select count(*) from t"))
            .containsExactly(Integer.toString(100 * (before + commit + 1)));
      }
    }
  }

  @Test
  void theFileStaysWithinThreeTimesItsCompactedSize() {
    send(300);
    AtomicLong largest = new AtomicLong();
    feed.runAndAt("committed", () -> largest.accumulateAndGet(size(), Math::max)).exits(0);
    long afterLoading = size();
    long compacted = compactedSize();
    feed.sql("delete from t; delete from flatbed_deliveries");

    assertThat(afterLoading).isLessThan(3 * compacted);
    assertThat(largest.get()).as("during the run").isLessThan(3 * compacted + (2 << 20));
    assertThat(size()).as("after deleting").isLessThan(3 * compactedSize());
  }

  private long size() {
    return feed.folder.resolve(FILE).toFile().length();
  }

  /** As H2 itself compacts a copy. */
  private long compactedSize() {
    Path copy = feed.put("copy.mv.db", feed.bytes(FILE));
    feed.put(
        "copy.yaml",
        "default: {url: 'jdbc:h2:file:"
            + feed.folder
            + "/copy;CASE_INSENSITIVE_IDENTIFIERS=TRUE;DATABASE_TO_UPPER=FALSE'}");
    // The statement closes its own connection, so the command may well fail.
    feed.cli("sql", "shutdown compact", "--connections", feed.folder.resolve("copy.yaml"));
    return copy.toFile().length();
  }
}
