package io.flatbed.dist.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import io.flatbed.dist.support.Watching;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TwoAtOnceIT extends FeedTest {
  private static final String WATCHED =
      "files: {path: '%s', archive: done/, settle: 0s, poll: 50ms}\nsource: csv\n";

  private List<Said> atOnce(String... pipelines) {
    List<CompletableFuture<Said>> runs =
        Stream.of(pipelines)
            .map(
                name ->
                    CompletableFuture.supplyAsync(
                        () -> Product.run("run", feed.folder.resolve(name).toString()),
                        task -> new Thread(task).start()))
            .toList();
    return runs.stream().map(run -> run.join().exits(0)).toList();
  }

  @ParameterizedTest
  @MethodSource("io.flatbed.dist.support.TestDatabase#all")
  void twoReplacesLeaveOneFilesRows(TestDatabase database) {
    database.tables(feed, "t (id int)");
    feed.pipeline(INBOX, "sinks: [{table: t}]");
    feed.loads("id\n0\n");
    for (int id = 1; id <= 2; id++) {
      feed.put(id + ".csv", "id\n" + id + "\n");
      feed.put(
          id + ".yaml",
          "files: %d.csv\nsource: csv\nsinks: [{table: {name: t, mode: replace, after: \"%s\"}}]"
              .formatted(id, pause(database)));
    }

    atOnce("1.yaml", "2.yaml");

    assertThat(feed.sql("select count(*) from t")).containsExactly("1");
  }

  private static String pause(TestDatabase database) {
    return database.isPostgres()
        ? "select pg_sleep(1)"
        : database.isSqlServer()
            ? "declare @n int = 0; while @n < 500000 set @n = @n + 1"
            : "select sum(x) from system_range(1, 5000000)";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{table: {name: payment, mode: update, key: [id]}}]",
        "]\nnotify: [{sql: {when: loaded, run: 'update payment set sent = 1'}}]"
      })
  void twoHostsExportAPaymentOnce(String marking) {
    TestDatabase.POSTGRESQL.tables(feed, "payment (id int primary key, sent int)");
    feed.sql("insert into payment values (1004, 0)");
    for (String host : List.of("a", "b")) {
      feed.put(host + "/connections.yaml", feed.text("connections.yaml"));
      feed.put(
          host + "/pay.yaml",
          "name: pay\n"
              + "source: {query: 'select id, 1 as sent from payment, pg_sleep(1) where sent = 0'}\n"
              + "sinks: [{csv: {path: '../out/${delivery}.csv', header: false}}, "
              + marking);
    }

    atOnce("a/pay.yaml", "b/pay.yaml");

    assertThat(
            feed.listing("out").stream().map(name -> feed.text("out/" + name)).collect(joining()))
        .isEqualTo("1004,1\n");
  }

  @Test
  void watchRefusesPipelinesThatWouldTakeTheSameFiles() throws IOException {
    feed.pipeline(WATCHED.formatted("inbox/*.csv") + TO_FILE);
    feed.put("other.yaml", WATCHED.formatted("./inbox/*.CSV") + TO_FILE);

    try (Watching watch = new Watching(feed, "feed.yaml", "other.yaml")) {
      watch.awaitSaying("the same files");
      assertThat(watch.process().onExit().join().exitValue()).isEqualTo(2);
    }
  }

  @Test
  void aFileThatTwoWouldTakeGoesToNeither() throws IOException {
    feed.pipeline(WATCHED.formatted("inbox/a*") + TO_FILE);
    feed.put("other.yaml", WATCHED.formatted("inbox/*z") + TO_FILE);
    Stream.of("az", "a1", "1z").forEach(name -> feed.put("inbox/" + name, "n\n1\n"));

    try (Watching watch = new Watching(feed, "feed.yaml", "other.yaml")) {
      watch.awaitFile("done/a1");
      watch.awaitFile("done/1z");

      assertThat(feed.listing("inbox")).containsExactly("az");
      assertThat(watch.said()).contains("az: failed", "would also take");
    }
  }

  @Test
  void watchTakesAFileWithTheSizeAndTimeOfOneJustArchived() throws IOException {
    feed.pipeline(WATCHED.formatted("inbox/*").replace("50ms", "1s") + TO_FILE);
    try (Watching watch = new Watching(feed, "feed.yaml")) {
      for (String archived : List.of("a.csv", "a_2.csv")) {
        Path upload = feed.put("upload", "n\n" + archived.length() + "\n");
        Files.move(
            Files.setLastModifiedTime(upload, FileTime.fromMillis(0)),
            feed.folder.resolve("inbox/a.csv"));
        watch.awaitFile("done/" + archived);
      }
    }
    assertThat(feed.text("out/a.csv")).isEqualTo("n\n7\n");
  }

  @Test
  void manyPipelinesShareAFewConnections() throws IOException {
    TestDatabase.POSTGRESQL.tables(feed, "t (id int)");
    feed.sql(
        "drop role if exists few; create role few login superuser; drop table if exists crowd;"
            + " create table crowd (seen int)");
    feed.put(
        "connections.yaml", feed.text("connections.yaml").replace("user=postgres", "user=few"));
    String after =
        "insert into crowd select count(*) from pg_stat_activity, pg_sleep(0.3) where usename ="
            + " current_user";
    String[] pipelines = IntStream.range(0, 16).mapToObj(id -> id + ".yaml").toArray(String[]::new);
    for (int id = 0; id < pipelines.length; id++) {
      feed.put(
          pipelines[id],
          WATCHED.formatted("inbox/" + id + ".csv")
              + "sinks: [{table: {name: t, after: '"
              + after
              + "'}}]");
      feed.put("inbox/" + id + ".csv", "id\n" + id + "\n");
    }

    try (Watching watch = new Watching(feed, pipelines)) {
      watch.await("all are archived", () -> feed.listing("done").size() == pipelines.length);
    }

    assertThat(Integer.parseInt(feed.sql("select max(seen) from crowd").get(0)))
        .isLessThanOrEqualTo(9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"t_view", "t_part"})
  void soDoTwoReplacesOfTheSameRowsUnderTwoNames(String other) {
    TestDatabase.POSTGRESQL.tables(feed, "t (id int)");
    feed.sql(
        "drop table t; create table t (id int) partition by range (id); create table t_part"
            + " partition of t default; create view t_view as select * from t");
    feed.pipeline(INBOX, "sinks: [{table: t}]");
    feed.loads("id\n0\n");
    for (String table : List.of("t", other)) {
      feed.put(table + ".csv", "id\n1\n");
      feed.put(
          table + ".yaml",
          "files: %s.csv\nsource: csv\nsinks: [{table: {name: %s, mode: replace, after: select pg_sleep(1)}}]"
              .formatted(table, table));
    }

    atOnce("t.yaml", other + ".yaml");

    List<String> count = feed.sql("select count(*) from t");
    feed.sql("drop table t cascade");
    assertThat(count).containsExactly("1");
  }
}
