package io.flatbed.dist.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MissingRowsIT extends DatabaseTest {
  @BeforeEach
  void twoSuppliers() {
    tables(
        "t (supplier varchar(9), sku int, gone int default 0 not null, since date, primary key"
            + " (supplier, sku))",
        "notes (supplier varchar(9), sku int, note varchar(9), foreign key (supplier, sku)"
            + " references t (supplier, sku))");
    feed.sql(
        "insert into t (supplier, sku) values ('a', 1), ('a', 2), ('a', 3), ('a', 4), ('b', 1)");
  }

  private void sink(String options, String... more) {
    feed.pipeline(
        INBOX,
        "sinks:\n  - table: {name: t, mode: upsert, key: [supplier, sku], scope: supplier, "
            + options
            + "}",
        String.join("\n", more));
  }

  private static String skus(int... skus) {
    return IntStream.of(skus)
        .mapToObj(sku -> "a," + sku + "\n")
        .collect(joining("", "supplier,sku\n", ""));
  }

  private List<String> rows(String condition) {
    return feed.sql("select supplier, sku from t where " + condition + " order by 1, 2");
  }

  @Test
  void markedRowsDoNotCountAgainAndLoseTheirMarksOnReturning() {
    sink("missing: {set: {gone: 1, since: '${time:yyyy-MM-dd}'}}");
    feed.loads(skus(1, 2));
    feed.sql("update t set since = '2020-01-01' where gone = 1");
    assertThat(feed.loads(skus(1)).texts("/notes")).containsExactly("t: 1 missing row was marked");
    assertThat(rows("since = '2020-01-01'")).containsExactly("a,3", "a,4");
    feed.loads(skus(1, 3));
    assertThat(rows("gone = 0 and since is null")).containsExactly("a,1", "a,3", "b,1");
  }

  @Test
  void aTimeAloneCanBeTheMark() {
    sink("missing: {set: {since: '${time:yyyy-MM-dd}'}}");
    feed.loads(skus(1, 2, 3));
    assertThat(rows("since is not null")).containsExactly("a,4");
    feed.loads(skus(2, 3, 4));
    assertThat(rows("since is not null")).containsExactly("a,1");
  }

  @Test
  void aFileOfOtherKeysIsRefusedUnlessItIsForced() {
    sink("missing: delete");
    assertThat(feed.rejects(skus(5, 6, 7, 8, 9)).messages())
        .contains("4 of the 4 rows of t", "--force");
    assertThat(rows("sku < 5")).hasSize(5);
    assertThat(feed.run(0, "--force").get(0).tables()).containsExactly("t 5 0 4 0");
    assertThat(rows("sku < 5")).containsExactly("b,1");
  }

  @Test
  void theKeysOfEveryBranchCount() {
    sink(
        "when: sku == 1, missing: {action: delete, at-most: 1}, after: 'update t set gone = (select"
            + " count(*) from t)'",
        "  - table: {name: t, mode: update, key: [supplier, sku], when: otherwise}");
    feed.loads(skus(1, 2, 3));
    assertThat(rows("gone = 4")).containsExactly("a,1", "a,2", "a,3", "b,1");
  }

  @Test
  void aDeletedRowTakesItsChildrenAlong() {
    sink(
        "missing: delete, columns: {supplier: supplier, sku: sku}, children: [{name: notes, key:"
            + " note, columns: {note: note}}]");
    feed.sql("insert into notes values ('a', 4, 'old')");
    assertThat(feed.loads("supplier,sku,note\na,1,x\na,2,\na,3,\n").tables())
        .containsExactly("t 0 0 1 3", "notes 1 0 1 0");
  }

  @Test
  void itHasTheGuardsOfReplace() {
    sink("missing: delete");
    assertThat(feed.rejects(skus()).problems()).containsExactly("too-few-rows");
    assertThat(feed.mistakes(feed.text("feed.yaml"), "rejects: {allow: 1}"))
        .contains("rejects.allow must be 0");
  }

  @Test
  void correctionsNeverSetItOff() {
    feed.pipeline(
        INBOX,
        "rejects: {allow: 1, path: bad.csv}",
        "sinks: [{table: {name: t, mode: upsert, key: [supplier, sku]}}]");
    feed.loads(skus(1) + "a,x\n");
    feed.delete("inbox/a.csv");
    sink("missing: {action: delete, at-most: 100%}");
    feed.loads(feed.text("bad.csv").replace(",a,x,", ",a,5,"));
    assertThat(rows("1 = 1")).hasSize(6);
  }
}
