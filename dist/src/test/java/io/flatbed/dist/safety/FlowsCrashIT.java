package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.KilledAt;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills a real process at every step of a delivery of several files, whose parts look up and create
 * rows.
 */
class FlowsCrashIT {
  private static final List<String> FILES = List.of("customers.csv", "orders1.csv", "orders2.csv");

  @TempDir Path folder;

  static Stream<Arguments> feeds() {
    return Stream.of(
        arguments(TestDatabase.EMBEDDED, 2),
        arguments(TestDatabase.POSTGRESQL, 2),
        arguments(TestDatabase.POSTGRESQL, 0));
  }

  @ParameterizedTest(name = "{0}, allowing {1}")
  @MethodSource("feeds")
  void allTheFilesEndOnceWhereverTheProcessDies(TestDatabase database, int allow) {
    int exitCode = allow == 0 ? 1 : 0;
    List<String> steps = new ArrayList<>();
    for (int step = 1; ; step++) {
      Feed feed = feed(database, allow, step);
      Said first = KilledAt.step(step, feed);
      if (first.exitCode() != KilledAt.KILLED) {
        first.exits(exitCode);
        break;
      }
      steps.add(first.out().strip());
      assertThat(KilledAt.step(1 + step % 3, feed).exitCode()).isIn(KilledAt.KILLED, 0, exitCode);
      assertThat(feed.cli("run").exitCode()).isIn(0, exitCode);
      assertEndedOnce(feed, allow > 0, first.out());
    }
    assertThat(steps)
        .contains("journalled the plan", "did keep the bad records in their table")
        .hasSizeGreaterThan(11);
  }

  private Feed feed(TestDatabase database, int allow, int step) {
    Feed feed = new Feed(folder.resolve("feed-" + step));
    feed.pipeline(
        """
        files: {path: inbox/*, together: true, archive: done/, quarantine: done/}
        rejects: {path: 'bad/${file.name}', table: bad_rows, allow: %d}
        parts:
          - entry: customers.csv
            source: csv
            steps: [{lookup: {table: regions, match: {name: region}, take: {region: id}, missing: create}}]
            sinks: [{table: customers}]
          - entry: orders*
            source: csv
            steps: [{lookup: {table: customers, match: {id: customer}}}, {sort: customer}]
            sinks: [{table: orders}, {csv: {path: out/sum.csv, steps: [{aggregate: {columns: {n: COUNT()}}}]}}]
        """
            .formatted(allow));
    database.tables(
        feed,
        "bad_rows",
        "regions (id int IDENTITY, name varchar(9))",
        "customers (id int, region int)",
        "orders (customer int)");
    feed.put("inbox/customers.csv", "id,region\n1,west\n2,west\n");
    feed.put("inbox/orders1.csv", "customer\n2\n3\n");
    feed.put("inbox/orders2.csv", "customer\n1\n4\n");
    return feed;
  }

  private static void assertEndedOnce(Feed feed, boolean loads, String step) {
    assertThat(
            feed.sql(
                "select count(*), (select count(*) from customers) as c, (select count(*) from"
                    + " orders) as o, (select count(*) from bad_rows) as b from regions"))
        .as(step)
        .containsExactly(loads ? "1,2,2,2" : "0,0,0,2");
    assertThat(feed.listing("out")).as(step).isEqualTo(loads ? List.of("sum.csv") : List.of());
    assertThat(feed.listing("bad")).as(step).isEqualTo(FILES.subList(1, 3));
    assertThat(feed.listing("done")).as(step).isEqualTo(FILES);
    assertThat(feed.listing("inbox")).as(step).isEmpty();
    assertThat(feed.litter()).as(step).isEmpty();
  }
}
