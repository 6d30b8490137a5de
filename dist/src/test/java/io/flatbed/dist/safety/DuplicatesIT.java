package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.dist.support.Delivered;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuplicatesIT extends DatabaseTest {
  private static final String TWO = "id,amount\n1,100\n2,25";

  @BeforeEach
  void payments() {
    tables("payments (id int, amount int, day_of varchar(20))");
    appending("");
  }

  private void appending(String more) {
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: payments}]",
        more);
  }

  private String rows() {
    return feed.sql("select count(*) from payments").get(0);
  }

  @Test
  void contentIsAppendedOnceUnderAnyNameUnlessForced() {
    feed.loads(TWO);
    feed.put("inbox/copy.csv", TWO);
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    feed.put("inbox/copy.csv", TWO);
    assertThat(feed.outcomes(0, "--force")).containsExactly("loaded");
    assertThat(rows()).isEqualTo("4");
    assertThat(feed.listing("done")).hasSize(3);
  }

  @Test
  void aLongerCopyOrAnotherPipelinesContentIsRejected() {
    feed.loads(TWO);
    assertThat(feed.rejects(TWO + "00\n" + "3,75\n".repeat(100)).problems())
        .containsExactly("longer-copy");
    appending("name: another");
    assertThat(feed.rejects(TWO).messages()).contains("--force");
    assertThat(rows()).isEqualTo("2");
  }

  @Test
  void aHeaderAloneIsNeitherADuplicateNorAStalledUpload() {
    feed.loads("id,amount\n");
    feed.loads("id,amount\n");
    feed.loads(TWO);
    assertThat(rows()).isEqualTo("2");
  }

  @Test
  void valuesFromTheFilesNameCountAsContent() {
    feed.pipeline(
        "files: {path: inbox/*, match: '(?P<day>\\d+)-.*'}",
        "source: csv",
        "steps: [{set: {day_of: '${file.day}'}}]",
        "sinks: [{table: payments}]");
    List.of("01-a.csv", "02-a.csv", "02-b.csv", "unmatched.csv")
        .forEach(name -> feed.put("inbox/" + name, TWO));
    assertThat(feed.outcomes(0)).containsExactly("loaded", "loaded", "duplicate");
  }

  @Test
  void aDryRunMeetsTheRealTableAndChangesNothing() {
    tables("made", "checked (id int check (id < 2), amount int)");
    feed.pipeline(
        "files: {path: inbox/*, archive: done/}",
        "source: csv",
        "sinks: [{table: checked}, {table: {name: made, create: true}}, {csv: out/a.csv}]",
        "rejects: {allow: 1}");
    feed.put("inbox/a.csv", TWO);
    assertThat(feed.run(0, "--dry-run").get(0).problems()).containsExactly("3 refused");
    assertThat(feed.sql("select count(*) from checked")).containsExactly("0");
    feed.cli("sql", "select * from made").exits(3);
    assertThat(feed.listing("."))
        .filteredOn(name -> name.endsWith(".csv") || name.endsWith(".jsonl"))
        .containsExactly("inbox/a.csv");
    assertThat(feed.outcomes(0)).containsExactly("partial");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "upsert, key: [id]"})
  void twoHostsLoadEachFileOnce(String mode, @TempDir Path hosts) {
    Assumptions.assumeFalse(
        database.equals(TestDatabase.EMBEDDED), "hosts share no embedded database");
    List<CompletableFuture<Said>> runs = new ArrayList<>();
    IntStream.range(0, 12).forEach(id -> feed.put("inbox/" + id + ".csv", "id\n" + id + "\n"));
    for (String name : List.of("one", "two")) {
      Feed host = new Feed(hosts.resolve(name));
      database.connect(host);
      host.pipeline(
          "name: shared",
          "files: {path: '" + feed.folder + "/inbox/*', archive: '" + feed.folder + "/done/'}",
          "source: csv",
          "sinks: [{table: {name: payments, mode: " + mode + "}}]");
      runs.add(
          CompletableFuture.supplyAsync(
              () -> host.cli("run", "--json"), task -> new Thread(task).start()));
    }
    assertThat(
            runs.stream()
                .flatMap(run -> run.join().exits(0).deliveries().stream())
                .map(Delivered::outcome))
        .filteredOn("loaded"::equals)
        .hasSize(12);
    assertThat(rows()).isEqualTo("12");
    assertThat(feed.listing("done")).hasSize(12);
  }
}
