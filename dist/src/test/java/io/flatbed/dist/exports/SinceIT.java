package io.flatbed.dist.exports;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.dist.support.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SinceIT extends DatabaseTest {
  private static final String OUT =
      "sinks: [{csv: {path: out/sent.csv, header: false, overwrite: true}}]";

  @BeforeEach
  void oneTable() {
    tables("flatbed_marks", "t (id int, changed timestamp, note varchar(9))", "u (id int)");
  }

  private void query(String sql, String options, String... rest) {
    feed.pipeline(
        "source: {query: {sql: \"" + sql + "\", empty: skip, " + options + "}}",
        rest.length == 0 ? OUT : String.join("\n", rest));
  }

  /** Each row is an id and a time on one morning. */
  private void insert(String... rows) {
    feed.sql(
        Stream.of(rows)
            .map(row -> "(" + row.replace(" ", ", '2024-01-01 ") + ":00')")
            .collect(joining(", ", "insert into t (id, changed) values ", "")));
  }

  /** The first value of each row that a run sends. */
  private List<String> sent(Object... arguments) {
    return feed.run(0, arguments).isEmpty()
        ? List.of()
        : feed.text("out/sent.csv").lines().map(line -> line.replaceFirst(",.*", "")).toList();
  }

  @Test
  void tiesAndLateRowsGoOnceAndEqualRowsAreCounted() {
    query("select id, changed from t", "since: changed");
    assertThat(sent()).isEmpty();
    insert("2 10:20", "1 10:00", "2 10:20");
    assertThat(sent()).containsExactly("1", "2", "2");
    insert("2 10:20", "3 10:10", "4 10:09", "5 10:21");
    assertThat(sent()).containsExactly("3", "2", "5");
    assertThat(sent()).isEmpty();
    assertThat(feed.cli("history").exits(0).out())
        .containsSubsequence("mark: 2024-01-01 10:20:00", "mark: 2024-01-01 10:21:00");
  }

  @Test
  void aRowThatChangesGoesAgainOnlyIfItRises() {
    query("select * from t", "since: changed");
    insert("1 10:00", "2 10:00");
    sent();
    feed.sql(
        "update t set note = 'seen'; update t set changed = '2024-01-01 10:01:00' where id = 2");
    insert("3 10:00");
    assertThat(sent()).containsExactly("3", "2");
    assertThat(sent()).isEmpty();
  }

  @Test
  void aNumberRisesThroughManyRowsWithGapsThatFillLate() {
    query(
        "with q as (select id from t) select q.id from q where id > 0 order by q.id desc; -- newest"
            + " first",
        "since: id");
    feed.put("load.yaml", "source: csv\nsinks: [{table: t}]");
    Path even =
        feed.put(
            "even.csv",
            IntStream.rangeClosed(1, 12_000)
                .mapToObj(row -> 2 * row + "\n")
                .collect(joining("", "id\n", "")));
    Product.run("run", feed.folder.resolve("load.yaml").toString(), even.toString()).exits(0);
    assertThat(sent()).hasSize(12_000);
    insert("14001 10:00", "13999 10:00", "24001 10:00");
    assertThat(sent()).containsExactly("24001", "14001");
  }

  @Test
  void aWiderLookBackSendsNothingTwice() {
    query("select id, changed from t", "since: changed, look-back: 0");
    insert("1 10:00", "2 10:05");
    sent();
    query("select id, changed from t", "since: changed, look-back: 2h");
    insert("3 10:05");
    assertThat(sent()).containsExactly("3");
  }

  @Test
  void aDateInTheFutureDoesNotHideTheRowsBeforeIt() {
    query("select id, changed from t", "since: changed");
    insert("1 10:00");
    feed.sql("insert into t (id, changed) values (2, '2999-01-01')");
    assertThat(sent()).containsExactly("1", "2");
    insert("3 11:00");
    assertThat(sent()).containsExactly("3");
  }

  @Test
  void theMarkMovesOnlyWithADeliveryThatCommits() {
    query("select id from t", "since: id", "steps: [{assert: id < 2}]", "sinks: [{table: u}]");
    insert("1 10:00");
    feed.run(0, "--dry-run");
    feed.cli("preview").exits(0);
    insert("2 10:00");
    assertThat(feed.outcomes(1)).containsExactly("rejected");
    query("select id from t", "since: id", "sinks: [{table: u}]");
    feed.run(0);
    assertThat(feed.run(0)).isEmpty();
    assertThat(feed.sql("select id from u order by id")).containsExactly("1", "2");
  }

  @Test
  void anOperatorSetsTheMarkBack() {
    query("select id, changed from t", "since: changed");
    insert("1 10:00", "2 10:01", "3 10:02");
    sent();
    assertThat(feed.cli("mark").exits(0).out()).contains("2024-01-01 10:02:00");
    feed.cli("mark", "--to", "2024-01-01 10:01:00").exits(0);
    assertThat(sent()).containsExactly("2", "3");
    assertThat(sent()).isEmpty();
  }

  @Test
  void aLostMarkOrANullStopsTheExport() {
    query("select id, changed from t", "since: changed");
    insert("1 10:00");
    sent();
    feed.sql("insert into t (id) values (2)");
    assertThat(feed.run(3).get(0).messages()).contains("is null");
    feed.sql("delete from t where id = 2; delete from flatbed_marks");
    assertThat(feed.run(3).get(0).messages())
        .contains("no longer has that mark", "flatbed mark --to");
    assertThat(sent("--force")).containsExactly("1");
  }

  @Test
  void whatWouldLoseRowsIsAMistake() {
    assertThat(
            feed.mistakes(
                "source: {query: {sql: select id from t, since: id}}",
                "sinks: [{table: {name: u, mode: replace}}]"))
        .contains("only new rows");
    query("select id from t order by id offset 0 rows fetch first 5 rows only", "since: id");
    assertThat(feed.cli("run").exits(2).all()).contains("a limit");
    query("select note from t", "since: note");
    assertThat(feed.cli("run").exits(2).all()).contains("needs a number, date or timestamp");
  }

  @Test
  void minRowsGuardsAQueryOrLetsItEmptyATable() {
    feed.sql("insert into u values (1)");
    feed.pipeline("source: {query: {sql: select id from t, min-rows: 2}}", OUT);
    assertThat(feed.run(1).get(0).problems()).containsExactly("too-few-rows");
    feed.pipeline(
        "source: {query: {sql: select id from t, min-rows: 0}}",
        "sinks: [{table: {name: u, mode: replace}}]");
    assertThat(feed.run(0).get(0).tables()).containsExactly("u 0 0 1 0");
  }

  @Test
  void nothingNewIsNoCauseForAWarning() {
    query("select id from t", "since: id");
    assertThat(feed.cli("run").exits(0).all()).doesNotContain("taken away");
  }

  @Test
  void aMarkBelongsToTheValuesThatItsQueryWasGiven() {
    query("select id from t where note = ${var:region}", "since: id, look-back: 0");
    feed.sql("insert into t (id, note) values (1, 'south'), (2, 'north')");
    assertThat(sent("--var", "region=north")).containsExactly("2");

    assertThat(feed.run(3, "--var", "region=south").get(0).messages()).contains("its own name");
  }

  @Test
  void aMarkIsNotTakenOverByAnotherQueryOfTheSameName() {
    query("select id from t", "since: id, look-back: 0");
    insert("2 10:00");
    sent();
    feed.delete(".flatbed/pipelines/feed/history.jsonl");
    feed.sql("insert into u values (1)");
    query("select id from u", "since: id, look-back: 0");

    assertThat(feed.run(3).get(0).messages()).contains("another query");
  }

  @Test
  void aRenamedPipelineDoesNotSendAllAgain() {
    query("select id from t", "since: id", OUT, "name: first");
    insert("1 10:00");
    sent();
    query("select id from t", "since: id", OUT, "name: second");

    assertThat(feed.run(3).get(0).messages()).contains("name: first");
  }

  @Test
  void aNewColumnSendsNothingTwiceAndHidesNoTie() {
    query("select id as n, changed from t", "since: changed");
    insert("1 10:00", "2 10:01");
    sent();
    query("select id as n, changed, note from t", "since: changed");
    insert("3 10:02");
    assertThat(sent()).containsExactly("3");

    query("select id as n, changed from t", "since: changed");
    insert("0 10:02");
    assertThat(feed.run(3).get(0).messages()).contains("columns have changed");
  }

  @Test
  void aBracketedBranchOfAUnionIsFilteredToo() {
    query("(select id from t) union all select id from u", "since: id, look-back: 0");
    insert("1 10:00");
    assertThat(sent()).containsExactly("1");
    assertThat(sent()).isEmpty();
  }

  @Test
  void aMarkIsSetOnlyWhereItWillBeReadAsItWasMeant() {
    query("select id, changed from t", "since: changed");
    assertThat(feed.cli("mark", "--to", "2024-01-01").all()).contains("--connection");

    feed.cli("mark", "--to", "2024-01-01 10:00:00+01:00", "--connection", "default").exits(0);
    assertThat(feed.run(3).get(0).messages()).contains("is not one of changed");
  }
}
