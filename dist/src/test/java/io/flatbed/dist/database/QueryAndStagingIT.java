package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import org.junit.jupiter.api.Test;

class QueryAndStagingIT extends DatabaseTest {
  private static final String RAW = "id;note\r\n1; \"x; \"\"y\"\"\r\nz\"\r\n\r\n2;é\r\n";

  private void staging(String options, String sink) {
    feed.pipeline(
        "files: inbox/*\nsource: {raw-staging: {table: staged, " + options + "}}",
        "sinks: [{table: {name: notes, " + sink + "}}]");
  }

  @Test
  void aQueryCanReadTheTableThatItsDeliveryReplaces() {
    tables("counts (n int, half decimal(6,1))");
    feed.sql("insert into counts values (1, null), (3, null)");
    feed.pipeline(
        "source: {query: 'select n + 1 as n, cast(n * 0.5 as decimal(4,1)) as half from counts"
            + " where n > cast(${var:least} as int)'}",
        "sinks: [{table: {name: counts, mode: replace}}, {csv: out/counts.csv}]");
    assertThat(feed.run(0, "--var", "least=1").get(0).counts()).containsExactly(1, 1, 0, 0);
    assertThat(feed.sql("select * from counts")).containsExactly("4,1.5");
    assertThat(feed.text("out/counts.csv")).isEqualTo("n,half\n4,1.5\n");
  }

  @Test
  void aRejectedFileStaysStagedUntouchedAndReplaysOnce() {
    tables("staged", "notes (n int, note varchar(20))");
    staging("", "");
    String delivery = feed.rejects(RAW).id();
    feed.run(1);
    assertThat(feed.cli("sql", "select line, record from staged order by line").out())
        .isEqualTo(
            "line,record\n1,id;note\n2,\"1; \"\"x; \"\"\"\"y\"\"\"\"\r\nz\"\"\"\n4,\n5,2;é\n");

    staging("", "columns: {n: id, note: note}");
    assertThat(feed.cli("replay", delivery, "--json").exits(0).deliveries().get(0).outcome())
        .isEqualTo("loaded");
    assertThat(feed.cli("replay", delivery, "--json").exits(0).deliveries().get(0).outcome())
        .isEqualTo("duplicate");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    assertThat(feed.sql("select count(*) from notes")).containsExactly("2");
  }

  @Test
  void problemsHaveTheLinesOfTheFile() {
    tables("staged", "notes (id int, note varchar(20))");
    staging("keep: never, csv: {skip-footer: 1}", "");
    assertThat(feed.rejects(RAW + "x;bad\r\nend\r\n").problems())
        .containsExactly("6 id not-a-number");
    assertThat(feed.sql("select count(*) from staged")).containsExactly("0");
  }

  @Test
  void keepAndRetainSayWhatStays() {
    tables("staged", "notes (id int, note varchar(20))");
    staging("", "");
    String gone = feed.loads("id\n1\n").id();
    assertThat(feed.cli("replay", gone).exits(2).err()).contains("is not in staged");

    feed.sql(
        "insert into staged (delivery, line, record, pipeline) values ('20000101T000000000-0', 1,"
            + " 'x', 'another')");
    staging("keep: always", "");
    feed.loads("id\n2\n");
    assertThat(feed.sql("select count(*) from staged")).containsExactly("3");
    staging("retain: 0s", "");
    feed.loads("id\n3\n");
    assertThat(feed.sql("select pipeline from staged")).containsExactly("another");
  }

  @Test
  void rawStagingKnowsTheLineEndsThatItsTableLacks() {
    feed.pipeline("files: {path: inbox/*, quarantine: bad/}\nsource: raw-staging", TO_FILE);
    feed.loads("id,note,n\r\n1,\"a,10\n2,b\",20\r\n");

    Delivered stray = feed.rejects("id,note,n\r\n1,\"a,10\r\n2,b\",20\r\n");

    assertThat(stray.messages()).contains("multiline");
    assertThat(feed.cli("replay", stray.id()).exits(1).out()).contains("stray-quote");
  }
}
