package io.flatbed.dist.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookupsIT extends DatabaseTest {
  private static final String CREATE =
      "steps: [{lookup: {table: regions, match: {name: region}, take: {region_id: id}, missing:"
          + " create}}]";
  private static final String INTO_T =
      "sinks: [{table: {name: t, columns: {n: n, region_id: region_id}}}]";

  @BeforeEach
  void regions() {
    tables(
        "regions (id int IDENTITY primary key, name varchar(5) check (name <> 'no'))",
        "t (n int check (n < 9), region_id int references regions (id))");
  }

  private List<String> regionNames() {
    return feed.sql("select name from regions order by id");
  }

  @Test
  void createMakesEachKeyOnceAndNoneForABadRecord() {
    feed.pipeline(INBOX, CREATE, INTO_T, "rejects: {allow: 3}");
    assertThat(
            feed.loads("n,region\n1,west\n2,east\nx,early\n9,late\n3,west\n4,\n5,too long\n")
                .problems())
        .containsExactly("4 n not-a-number", "5 refused", "8 region no-match");
    assertThat(regionNames()).containsExactly("west", "east");
    assertThat(feed.sql("select n, name from t left join regions on id = region_id order by n"))
        .containsExactly("1,west", "2,east", "3,west", "4,");
  }

  @Test
  void createLeavesNothingUnlessTheDeliveryCommits() {
    feed.pipeline(INBOX, CREATE, INTO_T);
    feed.rejects("n,region\n1,west\n9,east\n");
    assertThat(feed.rejects("n,region\n1,west\n2,no\n").problems()).containsExactly("refused");
    feed.put("inbox/a.csv", "n,region\n1,west\n");
    feed.cli("preview").exits(0);
    feed.run(0, "--dry-run");
    assertThat(regionNames()).isEmpty();
  }

  @Test
  void createCommitsWithSinksThatAreAllFiles() {
    feed.pipeline(INBOX, CREATE, TO_FILE);
    assertThat(feed.loads("region\nwest\n").tables()).containsExactly("regions 1 0 0 0");
    assertThat(feed.text("out/a.csv").lines().skip(1))
        .isEqualTo(feed.sql("select name, id from regions"));
  }

  @Test
  void severalMatchesAreBadOrTheFirstOrAJoin() {
    feed.sql(
        "insert into regions (name) values ('a'); insert into regions (name) values ('b'); insert"
            + " into regions (name) values ('a')");
    feed.put("regions.csv", "id;name\r\n1; a\r\n2;b\r\n3;a\r\n");
    for (String in :
        List.of(
            "table: regions",
            "query: 'select id, name from regions order by id'",
            "file: regions.csv")) {
      String lookup =
          "steps: [{lookup: {"
              + in
              + ", match: {name: region}, take: {id: id}, missing: empty, several: %s}}]";
      String file = "region\na\nc\nb\n";
      feed.pipeline(INBOX, lookup.formatted("reject"), TO_FILE);
      assertThat(feed.rejects(file).problems()).containsExactly("2 region several-matches");
      feed.pipeline(INBOX, lookup.formatted("first"), TO_FILE);
      feed.loads(file);
      assertThat(feed.text("out/a.csv")).isEqualTo("region,id\na,1\nc,\nb,2\n");
      feed.pipeline(INBOX, lookup.formatted("all"), TO_FILE);
      assertThat(feed.loads(file).counts()).containsExactly(3, 3, 0, 0);
      assertThat(feed.text("out/a.csv")).isEqualTo("region,id\na,1\na,3\nc,\nb,2\n");
    }
  }

  @Test
  void aLargeFileIsSearchedByType() {
    feed.put(
        "codes.csv",
        IntStream.range(0, 20_000)
            .mapToObj(code -> "%06d,v%d\n".formatted(code / 2 * 3, code))
            .collect(joining("", "code,v\n", "")));
    feed.pipeline(
        INBOX,
        "steps: [{map-headers: {columns: {n: integer}}}, {lookup: {file: codes.csv, match: {code:"
            + " n}, take: {v: v}, several: all, missing: empty}}]",
        TO_FILE);
    feed.loads(
        IntStream.range(-1, 30_001)
            .mapToObj(Integer::toString)
            .collect(joining("\n", "n\n", "\n")));
    assertThat(feed.text("out/a.csv").lines().skip(1).filter(line -> !line.endsWith(",")).toList())
        .isEqualTo(
            IntStream.range(0, 20_000).mapToObj(code -> code / 2 * 3 + ",v" + code).toList());
  }

  @Test
  void rowsThatNoLongerFitInMemoryGiveTheSameAnswers() {
    List<String> rows =
        IntStream.range(0, 20_000)
            .mapToObj(code -> code / 2 + "," + (code == 15_001 ? "v".repeat(70_000) : "v" + code))
            .toList();
    feed.put("codes.csv", "code,v\n" + String.join("\n", rows) + "\n");
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {file: codes.csv, match: {code: n}, take: {v: v}, several: all}}]",
        TO_FILE);
    feed.loads(
        IntStream.range(0, 10_000).mapToObj(Integer::toString).collect(joining("\n", "n\n", "\n")));
    assertThat(feed.text("out/a.csv").lines().skip(1).toList()).isEqualTo(rows);
  }

  @Test
  void aBrokenFileToLookUpInIsNoFaultOfTheDelivery() {
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {file: codes.csv, match: {code: n}, take: {v: v}, missing: empty}}]",
        TO_FILE);
    assertThat(feed.fails("n\n1\n").messages()).contains("there is no file");
    feed.put("codes.csv", "code,v\n1,a\n2,b,c\n3,d\n");
    assertThat(feed.fails("n\n1\n").messages()).contains("codes.csv", "line 3");
  }

  @Test
  void aLaterLookupFindsARowThatWasCreatedAfterItFirstAsked() {
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {table: regions, match: {name: made}, missing: create}}, {lookup: {table:"
            + " regions, match: {name: asked}, take: {id: id}, missing: empty}}]",
        TO_FILE);
    feed.loads("made,asked\n" + "a,b\n".repeat(60_000) + "b,b\n");
    assertThat(feed.text("out/a.csv")).endsWith("\nb,b,2\n");
  }

  @Test
  void theAnswersStayTheSameOnceMuchOfATableHasBeenAskedFor() {
    tables("prices (id int primary key, sku decimal(9,1), label varchar(9))");
    feed.sql(
        "insert into prices values (3, 99000, ' b'), (2, 99000, 'a'), (1, 7, 'c'), (4, 99001,"
            + " 'hidden'), (5, null, 'd'), (6, 99002, null)");
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {table: prices, where: id <> 4, match: {sku: n}, take: {label: label, id:"
            + " id}, several: all, missing: empty}}, {filter: id > 0}]",
        TO_FILE);
    feed.loads(
        IntStream.range(0, 52_000)
                .mapToObj(Integer::toString)
                .collect(joining("\n", "n,x\n", "\n"))
                .replaceAll("(\\d)\n", "$1,\n")
            + ",x\n99000.00,\n99001,\n99002,\n");
    assertThat(feed.text("out/a.csv"))
        .isEqualTo("n,x,label,id\n7,,c,1\n99000.00,,a,2\n99000.00,, b,3\n99002,,,6\n");
  }
}
