package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Order between pipelines, tasks, and values. */
class NeedsIT extends ProjectTest {

  @BeforeEach
  void ordersNeedPeople() {
    loading("people");
    loading("orders", "needs: [people]");
    feed.put("inbox/orders/o.csv", "id\n1\n");
  }

  @Test
  void aRejectedNeedHoldsAllBehindItUntilALaterFileLoads() {
    task("report", "needs: orders");
    feed.put("inbox/people/bad.csv", "id\nx\n");
    assertThat(run(1)).containsExactly("people rejected");
    assertThat(on("feeds/orders.yaml", "run").exits(0).err())
        .contains("orders is held: people was rejected");
    assertThat(states())
        .isEqualTo(Map.of("people", "rejected", "orders", "held", "report", "held"));
    assertThat(cli("status").exits(1).out()).contains("bad.csv:2: id:", "3 of 3 need someone");

    feed.put("inbox/people/good.csv", "id\n1\n");
    assertThat(run(1))
        .containsExactly("people rejected", "people loaded", "orders loaded", "report loaded");
    assertThat(run(1))
        .as("a retry holds nothing")
        .containsExactly("people rejected", "report loaded");
    cli("status").exits(0);
  }

  @Test
  void aFileThatWaitsHoldsAndSoDoesOneThatComesMeanwhile() {
    feed.put("inbox/people/p.csv", "id\n1\n");
    assertThat(cli("status").exits(0).out()).contains("people has yet to load p.csv");
    assertThat(run(0, "--only", "orders")).isEmpty();
    assertThat(run(0, "--only", "people")).containsExactly("people loaded");

    feed.put("inbox/orders/o2.csv", "id\n2\n");
    Product.run(
            Map.of(),
            List.of("run", feed.folder.resolve("feeds/orders.yaml").toString()),
            point -> feed.put("inbox/people/p2.csv", "id\n2\n"))
        .exits(0);
    assertThat(sql("select id from orders")).containsExactly("1");
    assertThat(run(0, "--only", "orders", "--ignore-needs")).containsExactly("orders loaded");
  }

  @Test
  void aNeedThatIsBetweenItsQuarantineAndItsHistoryStillHolds() {
    feed.put(
        "feeds/people.yaml", feed.text("feeds/people.yaml").replace("archive:", "quarantine:"));
    feed.put("inbox/people/bad.csv", "id\nx\n");
    List<String> meanwhile = new ArrayList<>();
    Product.run(
            Map.of(),
            List.of("run", feed.folder.resolve("feeds/people.yaml").toString()),
            point -> meanwhile.addAll(run(0, "--only", "orders")))
        .exits(1);
    assertThat(meanwhile).isEmpty();
  }

  @Test
  void anInboxThatIsBackHoldsNoLonger() throws IOException {
    MoreFiles.deleteRecursively(feed.folder.resolve("inbox/people"));
    assertThat(run(3)).containsExactly("people failed");
    feed.put("inbox/people/.keep", "");
    assertThat(run(0)).containsExactly("orders loaded");
  }

  @Test
  void aPausedPipelineIsPassedOver() {
    cli("pause", "--only", "orders").exits(0);
    assertThat(run(0)).isEmpty();
    assertThat(states()).containsEntry("orders", "paused");
    cli("resume").exits(0);
    assertThat(run(0)).containsExactly("orders loaded");
  }

  @Test
  void onlyOneThatComesAfterMayMoveAnothersFiles() {
    String copying =
        "files: {path: ../inbox/orders/*.csv, settle: 0s}\n"
            + "source: csv\n"
            + "sinks: [{csv: ../copy.csv}]";
    named("copy", copying);
    assertThat(cli("check").exits(2).err()).contains("take the same files");
    assertThat(run(2)).isEmpty();
    named("copy", copying.replace("*.csv", "o*"));
    assertThat(run(3)).containsExactlyInAnyOrder("copy failed", "orders failed");

    loading("orders", "needs: copy");
    assertThat(run(0)).containsExactly("copy loaded", "orders loaded");
  }

  @Test
  void independentPipelinesRunSideBySideWithinTheBudget() {
    project("parallel: 2");
    feed.put(
        "meet.sh",
        "touch in/$1; ls in | wc -l >> counts; until [ -e met ] || [ $(ls in | wc -l) -ge 2 ]; do"
            + " sleep 0.01; done; touch met; sleep 0.1; rm in/$1");
    feed.put("feeds/in/.keep", "");
    for (String name : List.of("a", "b", "c", "d", "e")) {
      named(name, "run: {command: {run: [sh, ../meet.sh, " + name + "], timeout: 60s}}");
    }
    assertThat(run(0)).hasSize(6);
    assertThat(feed.text("feeds/counts").lines().map(String::strip))
        .containsAnyOf("2")
        .isSubsetOf("1", "2");
  }

  @Test
  void aTaskStopsAtItsFirstFailureAndHoldsThoseBehindIt() {
    named(
        "people",
        "run: [{sql: create table made (n int)}, {command: [sh, -c, 'echo because; exit 7']}, {sql:"
            + " drop table made}]");
    assertThat(run(0, "--dry-run", "--only", "people")).containsExactly("people loaded");
    assertThat(cli("run").exits(3).all())
        .contains(
            "people: failed\n", "exited with 7", "because", "orders is held: people has failed");
    assertThat(sql("select n from made")).isEmpty();
    assertThat(on("feeds/people.yaml", "history").out())
        .contains("failed")
        .doesNotContain("nothing was changed");
  }

  @Test
  void ifSaysWhetherADeliveryRunsAndValuesAreNoPartOfItsIdentity() {
    sql("create table gate (open boolean, batch int); insert into gate values (false, 7)");
    feed.put(
        "feeds/orders.yaml",
        feed.text("feeds/orders.yaml").replace("}}}]", "}}}, {set: {batch: '${value.batch}'}}]")
            + "\n"
            + "values: {open: select open from gate, batch: select batch from gate, none: select 1"
            + " from gate where 1 = 0}\n"
            + "if: open && ${value.batch} > 6");
    assertThat(cli("check").exits(0).out()).contains("if is false now");
    assertThat(cli("run").exits(0).err()).contains("o.csv, since its if is false");
    assertThat(feed.listing("inbox/orders")).contains("o.csv");

    sql("update gate set open = true");
    assertThat(run(0)).containsExactly("orders loaded");
    sql("update gate set batch = 8");
    feed.put("inbox/orders/again.csv", "id\n1\n");
    assertThat(run(0)).containsExactly("orders duplicate");
    assertThat(sql("select * from orders")).containsExactly("1,7");
  }

  @Test
  void aValueThatIsNoOneValueIsAMistake() {
    Map.of(
            "values: {n: 'select 1, 2'}", "several columns",
            "values: {n: select 1 union select 2}", "several rows",
            "values: {n: select 1}\nif: m > 0", "if:",
            "values: [select 1]", "name: query")
        .forEach(
            (keys, cause) -> {
              task("t", keys);
              assertThat(cli("run", "--only", "t").exits(2).all()).contains(cause);
            });
    assertThat(runsOf("t")).isZero();
  }

  @Test
  void aNeedThatIsTakenAwayHoldsUntilItIsBack() {
    loading("invoices", "needs: [products]");
    feed.put("inbox/invoices/i.csv", "id\n1\n");
    feed.put("inbox/people/bad.csv", "id\nx\n");
    try (Watcher watcher = new Watcher()) {
      watcher.await("orders is held: people was rejected");
      feed.delete("feeds/people.yaml");
      Product.eventually(
          "orders is looked at",
          () ->
              watcher.count("orders loaded")
                      + watcher.count("orders is held: people is no pipeline")
                  > 0);
      assertThat(watcher.count("orders loaded")).isZero();

      loading("products");
      watcher.await("invoices loaded");
    }
  }

  @Test
  void retainLeavesWhatAnotherPipelineIsYetToLoad() {
    named(
        "people",
        "files: {path: ../inbox/people/*.csv, archive: ../inbox/orders/, retain: 0s, settle: 0s}\n"
            + "source: csv\n"
            + "sinks: [{csv: '../out/${delivery}.csv'}]");
    feed.put("inbox/people/p.csv", "id\n7\n");
    assertThat(run(0, "--only", "people")).containsExactly("people loaded");
    run(0, "--only", "people");
    run(0);
    assertThat(sql("select id from orders order by id")).containsExactly("1", "7");
  }
}
