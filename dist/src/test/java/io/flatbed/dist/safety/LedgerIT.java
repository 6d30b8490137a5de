package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ledger, not the folder, says what a database has had. */
class LedgerIT extends FeedTest {
  private static final String ARCHIVED = "files: {path: inbox/*, archive: done/}\nsource: csv";
  private static final String CREATE = "sinks: [{table: {name: t, create: true}}]";
  private static final String UPSERT = "sinks: [{table: {name: t, mode: upsert, key: [id]}}]";

  private void pointAt(String database) {
    feed.put(
        "connections.yaml",
        "default: {url: 'jdbc:h2:file:"
            + feed.folder.resolve(database)
            + ";PASSWORD=hunter-4471'}");
  }

  private void arrives(String name, int id) {
    feed.put("inbox/" + name + ".csv", "id\n" + id + "\n");
  }

  @Test
  void aLedgerThatRefusesAnEntryForAnotherReasonIsAFailure() {
    feed.pipeline(ARCHIVED, CREATE);
    feed.loads("id\n1\n");
    feed.sql("alter table flatbed_deliveries add check (file_name <> 'inbox/b.csv')");
    arrives("b", 2);

    assertThat(feed.outcomes(3)).containsExactly("failed");
  }

  @Test
  void anotherDatabaseGetsTheFilesThatStayAndTheFirstDoesNotAgain() {
    feed.pipeline(INBOX, CREATE);
    pointAt("one");
    feed.loads("id\n1\n");
    pointAt("two");

    assertThat(feed.run(0).get(0).json().get("database").asText()).endsWith("/two");
    assertThat(feed.outcomes(0)).isEmpty();
    pointAt("one");
    assertThat(feed.outcomes(0)).doesNotContain("loaded");
    assertThat(feed.cli("history", "--json").out()).doesNotContain("hunter");
  }

  @Test
  void theSameDatabaseUnderAnotherAddressIsKnownByItsLedger() {
    TestDatabase.POSTGRESQL.tables(feed, "t (id int, qty int, constraint few check (qty < 9))");
    feed.pipeline(INBOX, UPSERT);
    feed.put("inbox/monday.csv", "id,qty\n1,50\n");
    feed.put("inbox/tuesday.csv", "id,qty\n1,7\n");
    feed.run(1);
    feed.sql("alter table t drop constraint few");
    feed.put("connections.yaml", feed.text("connections.yaml").replace("127.0.0.1", "localhost"));

    assertThat(feed.outcomes(0)).isEmpty();
  }

  @Test
  void aForgottenConnectionIsAMistake() {
    feed.pipeline(ARCHIVED, CREATE);
    feed.loads("id\n0\n");
    pointAt("server");
    feed.loads("id\n1\n");
    feed.delete("connections.yaml");
    arrives("b", 2);

    assertThat(feed.cli("run").exits(2).err()).contains("server", "--connections");
  }

  @Test
  void aServerThatWasOnlyTriedBindsNobody() {
    feed.pipeline(ARCHIVED, "sinks: [{table: t}]");
    pointAt("server");
    feed.fails("id\n1\n");
    feed.delete("connections.yaml");
    feed.sql("create table t (id int)");

    assertThat(feed.outcomes(0)).containsExactly("loaded");
  }

  /** Monday and Tuesday load, and the database is restored to Monday. */
  private void loseTuesday(String files) {
    feed.pipeline(files, CREATE);
    arrives("monday", 1);
    feed.run(0);
    byte[] backup = feed.bytes(".flatbed/database.mv.db");
    arrives("tuesday", 2);
    feed.run(0);
    feed.put(".flatbed/database.mv.db", backup);
    arrives("wednesday", 3);
  }

  @Test
  void aLostDeliveryStopsTheFeedUntilItsFileIsNamed() {
    loseTuesday(ARCHIVED);

    assertThat(feed.run(3).get(0).messages()).contains("done/tuesday.csv").doesNotContain("monday");
    assertThat(feed.outcomes(0, feed.folder.resolve("inbox/wednesday.csv")))
        .containsExactly("loaded");
    assertThat(feed.outcomes(3)).containsExactly("failed");
    assertThat(feed.outcomes(0, feed.folder.resolve("done/tuesday.csv"))).containsExactly("loaded");
    assertThat(feed.outcomes(0)).isEmpty();
  }

  @Test
  void forceAcceptsTheLossForGoodAndForcesNoFile() {
    loseTuesday(INBOX);
    feed.run(0, "--force", "--dry-run");
    feed.run(3);

    assertThat(feed.outcomes(0, "--force")).containsExactly("loaded");
    assertThat(feed.outcomes(0)).isEmpty();
    assertThat(feed.sql("select id from t order by id")).containsExactly("1", "3");
    feed.sql("drop table flatbed_deliveries");
    assertThat(feed.run(3).get(0).messages())
        .contains("monday", "wednesday")
        .doesNotContain("tuesday");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPSERT, TO_FILE})
  void aRenamedPipelineLoadsNothingAgainButGoesOn(String sinks) {
    feed.pipeline("name: old", INBOX, sinks);
    feed.sql("create table t (id int)");
    feed.loads("id\n1\n");
    feed.pipeline("name: new", INBOX, sinks);
    arrives("b", 2);

    Said said = feed.cli("run", "--json").exits(0);

    assertThat(said.deliveries()).hasSize(1);
    assertThat(said.err()).contains("name: old");
  }

  @Test
  void withItsStateGoneTheLedgerKnowsTheOldName() throws IOException {
    feed.pipeline("name: old", INBOX, UPSERT);
    feed.sql("create table t (id int)");
    feed.loads("id\n1\n");
    PathUtils.deleteDirectory(feed.folder.resolve(".flatbed/pipelines"));
    feed.pipeline("name: new", INBOX, UPSERT);

    assertThat(feed.run(1).get(0).messages()).contains("name: old");
  }

  @Test
  void aSecondPipelineMayLoadTheSameFileElsewhere() {
    feed.pipeline(INBOX, "sinks: [{table: {name: t, create: true, mode: upsert, key: [id]}}]");
    feed.loads("id\n1\n");
    feed.pipeline(
        "name: second",
        INBOX,
        "sinks: [{table: {name: u, create: true, mode: upsert, key: [id]}}]");

    assertThat(feed.outcomes(0)).containsExactly("loaded");
  }

  @Test
  void pinningTheDefaultNameKeepsTheHistoryEvenAfterTheFileIsRenamed() {
    feed.pipeline(INBOX, TO_FILE);
    String name = "name: " + feed.loads("id\n1\n").json().get("pipeline").asText();
    feed.pipeline(name, INBOX, TO_FILE);
    Path renamed = feed.put("renamed.yaml", feed.text("feed.yaml"));

    assertThat(feed.cli("history", "--json").deliveries()).hasSize(1);
    assertThat(Product.run("history", renamed.toString(), "--json").deliveries()).hasSize(1);
  }

  @Test
  void anAppendingChildDoesNotLetAnOlderFileUndoALaterOne() {
    feed.pipeline(
        INBOX,
        "sinks: [{table: {name: t, mode: upsert, key: [id], columns: {id: id, qty: qty}, children:"
            + " [{name: moves, mode: append, columns: {qty: qty}}]}}]");
    feed.sql(
        "create table t (id int primary key, qty tinyint); create table moves (t_id int references"
            + " t, qty int)");
    feed.put("inbox/monday.csv", "id,qty\n1,500\n");
    feed.put("inbox/tuesday.csv", "id,qty\n1,7\n");
    feed.run(1);
    feed.sql("alter table t alter column qty int");

    assertThat(feed.outcomes(0)).isEmpty();
  }

  @Test
  void everyLoginHasTheOneLedger() {
    TestDatabase.POSTGRESQL.tables(feed, "t (id int)");
    feed.sql("drop schema if exists ann, bob cascade; create schema ann; create schema bob");
    String connections = feed.text("connections.yaml");
    feed.pipeline(ARCHIVED, "sinks: [{table: public.t}]");
    List<String> outcomes = new ArrayList<>();
    for (String schema : List.of("ann", "bob")) {
      feed.put(
          "connections.yaml",
          connections.replace("sslmode", "currentSchema=" + schema + "&sslmode"));
      arrives("a", 1);
      outcomes.addAll(feed.outcomes(0));
    }
    feed.sql("drop schema ann, bob cascade");

    assertThat(outcomes).containsExactly("loaded", "duplicate");
  }

  @Test
  void theRecordsOfFilesThatAreGoneArePrunedButNotUnderAnEmptyMountPoint() throws IOException {
    feed.pipeline(INBOX, TO_FILE);
    feed.loads("id\n1\n");
    feed.delete("inbox/a.csv");
    Files.setLastModifiedTime(feed.folder.resolve("inbox"), FileTime.fromMillis(0));
    feed.run(0);
    assertThat(feed.listing(".flatbed/pipelines/feed/seen")).hasSize(1);

    Files.setLastModifiedTime(feed.folder.resolve("inbox"), FileTime.from(Instant.now()));
    feed.run(0);
    assertThat(feed.listing(".flatbed/pipelines/feed/seen")).isEmpty();
  }

  @Test
  void aServerThatTakesOverWithoutTheLatestDeliveryIsNoticed() {
    feed.pipeline(ARCHIVED, CREATE);
    pointAt("primary");
    arrives("monday", 1);
    feed.run(0);
    feed.put("standby.mv.db", feed.bytes("primary.mv.db"));
    arrives("tuesday", 2);
    feed.run(0);
    pointAt("standby");

    for (int run = 0; run < 2; run++) {
      assertThat(feed.run(3).get(0).messages()).contains("tuesday").doesNotContain("monday");
    }
    feed.run(0, feed.folder.resolve("done/tuesday.csv"));
    assertThat(feed.outcomes(0)).isEmpty();
    assertThat(feed.sql("select id from t order by id")).containsExactly("1", "2");
  }

  @Test
  void theVeryFileIsKnownByAnyPathAndAfterAChildIsAdded() throws IOException {
    String upsert = "sinks: [{table: {name: t, mode: upsert, key: [id], columns: {id: id}%s}}]";
    feed.pipeline(ARCHIVED, upsert.formatted(""));
    feed.sql(
        "create table t (id int primary key); create table moves (t_id int references t, n int)");
    feed.loads("id\n1\n");

    for (String child :
        List.of("", ", children: [{name: moves, mode: append, columns: {n: id}}]")) {
      feed.pipeline(ARCHIVED.replace("inbox", "mount"), upsert.formatted(child));
      Files.move(
          feed.folder.resolve("done/a.csv"),
          Files.createDirectories(feed.folder.resolve("mount")).resolve("a.csv"));
      assertThat(feed.outcomes(0)).containsExactly("duplicate");
    }
  }
}
