package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.KilledAt;
import io.flatbed.dist.support.Mailbox;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills a real process at every step of a commit, and again while it recovers. */
class CrashIT {
  private static final String CONTENT = "id,amount\n1,100\n2,25\nx,1\n";

  @TempDir Path folder;

  static Stream<Arguments> feeds() {
    return Stream.of(
        arguments(TestDatabase.EMBEDDED, 1),
        arguments(TestDatabase.POSTGRESQL, 1),
        arguments(TestDatabase.EMBEDDED, 0));
  }

  @ParameterizedTest(name = "{0}, allowing {1}")
  @MethodSource("feeds")
  void eachDeliveryEndsOnceWhereverTheProcessDies(TestDatabase database, int allow)
      throws Exception {
    // Shared memory is another file system, so archiving there has more steps to die at.
    Path away =
        Files.createTempDirectory(
            Files.isWritable(Path.of("/dev/shm")) ? Path.of("/dev/shm") : folder, "archive");
    List<String> steps = new ArrayList<>();
    try {
      for (int step = 1; ; step++) {
        try (Mailbox mailbox = new Mailbox(Ports.free())) {
          Feed feed = feed(database, allow, step, away.resolve("" + step), mailbox);
          Said first = KilledAt.step(step, feed);
          if (first.exitCode() != KilledAt.KILLED) {
            first.exits(1 - allow);
            break;
          }
          steps.add(first.out().strip());
          assertThat(KilledAt.step(1 + step % 2, feed).exitCode())
              .isIn(KilledAt.KILLED, 0, 1 - allow);
          assertThat(feed.cli("run").exitCode()).isIn(0, 1 - allow);
          assertEndedOnce(feed, allow > 0, away.resolve("" + step), mailbox, first.out());
        }
      }
    } finally {
      PathUtils.deleteDirectory(away);
    }
    assertThat(steps)
        .contains(
            "began",
            "journalled the plan",
            "renamed a file",
            "took hold of the input",
            "did notify by email")
        .hasSizeGreaterThan(11);
    System.out.println(database + ", allowing " + allow + ": killed at " + steps.size() + " steps");
  }

  private Feed feed(TestDatabase database, int allow, int step, Path archive, Mailbox mailbox) {
    Feed feed = new Feed(folder.resolve("feed-" + step));
    feed.pipeline(
        "files: {path: inbox/*, archive: '" + archive + "/', quarantine: '" + archive + "/'}",
        "source: {raw-staging: {table: staged, keep: never}}",
        "sinks: [{table: payments}, {split: {path: 'out/${part}.csv', rows: 1}}]",
        "rejects: {path: bad/rows.csv, allow: " + allow + "}",
        Mailbox.notifier(mailbox.port(), "security: none"));
    database.tables(feed, "staged", "payments (id int, amount int)");
    feed.put("inbox/a.csv", CONTENT);
    return feed;
  }

  private static void assertEndedOnce(
      Feed feed, boolean loads, Path archive, Mailbox mailbox, String step) throws Exception {
    assertThat(feed.sql("select count(*), (select count(*) from staged) as staged from payments"))
        .as(step)
        .containsExactly(loads ? "2,0" : "0,0");
    assertThat(feed.listing("out"))
        .as(step)
        .isEqualTo(loads ? List.of("0001.csv", "0002.csv") : List.of());
    assertThat(feed.listing("bad")).as(step).containsExactly("rows.csv");
    assertThat(archive.toFile().list()).as(step).containsExactly("a.csv");
    assertThat(archive.resolve("a.csv")).hasContent(CONTENT);
    assertThat(feed.listing("inbox")).as(step).isEmpty();
    assertThat(feed.litter()).as(step).isEmpty();
    assertThat(mailbox.subjects())
        .as(step)
        .containsOnly(loads ? "a.csv was loaded in part" : "a.csv was rejected");
  }
}
