package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.KilledAt;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills a real process at every step of an export, while its receiver takes whatever file there is.
 */
class ExportsCrashIT {
  @TempDir Path folder;

  static List<TestDatabase> databases() {
    return List.of(TestDatabase.EMBEDDED, TestDatabase.POSTGRESQL);
  }

  @ParameterizedTest
  @MethodSource("databases")
  void eachRowOfAQueryIsSentOnce(TestDatabase database) {
    List<String> steps =
        atEveryStep(
            feed -> {
              feed.pipeline(
                  "source: {query: {sql: select id from t, since: id, empty: skip}}",
                  "sinks: [{csv: {path: out/all.csv, append: true}}]");
              database.tables(feed, "flatbed_marks", "t (id int)");
              feed.sql("insert into t values (2)");
              feed.run(0);
              feed.sql("insert into t values (1), (3)");
            });
    assertThat(steps).contains("journalled the plan", "committed", "copied a file to append to");
  }

  @Test
  void eachFileIsAppendedOnce() {
    List<String> steps =
        atEveryStep(
            feed -> {
              feed.pipeline(
                  "files: {path: inbox/*, archive: old/}\nsource: csv",
                  "sinks: [{csv: {path: out/all.csv, append: true}}]");
              feed.loads("id\n2\n");
              feed.put("inbox/b.csv", "id\n1\n3\n");
            },
            "inbox/again.csv");
    assertThat(steps)
        .contains("copied a file to append to", "renamed a file", "did record what was appended");
  }

  private List<String> atEveryStep(Consumer<Feed> setUp, String... copies) {
    List<String> steps = new ArrayList<>();
    for (int step = 1; ; step++) {
      Feed feed = new Feed(folder.resolve("feed-" + step));
      setUp.accept(feed);
      Said first = KilledAt.step(step, feed);
      if (first.exitCode() != KilledAt.KILLED) {
        first.exits(0);
        return steps;
      }
      steps.add(first.out().strip());
      List<String> received = new ArrayList<>(collect(feed));
      Stream.of(copies).forEach(name -> feed.put(name, "id\n1\n3\n"));
      assertThat(KilledAt.step(1 + step % 2, feed).exitCode()).isIn(KilledAt.KILLED, 0);
      feed.cli("run").exits(0);
      received.addAll(collect(feed));
      assertThat(received).as(first.out()).containsExactly("2", "1", "3");
      assertThat(feed.litter()).as(first.out()).isEmpty();
    }
  }

  private static List<String> collect(Feed feed) {
    List<String> rows =
        feed.listing("out").contains("all.csv")
            ? feed.text("out/all.csv").lines().skip(1).toList()
            : List.of();
    feed.delete("out/all.csv");
    return rows;
  }
}
