package io.flatbed.dist.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import org.junit.jupiter.api.Test;

class CheckIT extends DatabaseTest {
  private static final String DECLARED =
      "steps:\n  - map-headers: {columns: {id: integer, name: text(9)}}";

  @Test
  void aMisspeltColumnIsFoundInEveryBranchWithNoFile() {
    feed.pipeline(
        INBOX,
        DECLARED,
        """
          - derive: {twice: id * 2}
        sinks:
          - csv: {path: out/a.csv, when: twicee > 1}
          - csv: {path: out/b.csv, steps: [{aggregate: {by: name, columns: {n: COUNT()}}}, {sort: id}]}
          - split: {path: 'out/${row.nam}.csv'}
        """);
    assertThat(feed.cli("check").exits(2).all())
        .containsSubsequence(
            "feed.yaml:7",
            "did you mean twice?",
            "feed.yaml:8",
            "id: there is no such column",
            "feed.yaml:9",
            "did you mean name?");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void aColumnThatTheTableLacksComesWithAStatementThatMendsIt() {
    tables("t (id int)");
    feed.pipeline(INBOX, DECLARED, "sinks: [{table: t}]");
    feed.sql(feed.cli("check").exits(2).all().replaceFirst("(?s).*(ALTER TABLE [^;]*);.*", "$1"));
    feed.cli("check").exits(0);
    feed.loads("id,name\n1,a\n");
    assertThat(feed.sql("select name from t")).containsExactly("a");
  }

  @Test
  void checkMakesNoTable() {
    tables("t");
    feed.pipeline(
        INBOX,
        DECLARED,
        "sinks: [{table: {name: t, create: true, mode: history, key: id}}, {table: {name: t, when:"
            + " otherwise}}]");
    feed.cli("check").exits(0);
    assertThat(feed.cli("check").exits(0).out()).contains("the table t is missing");
  }

  @Test
  void aPlaceholderThatNothingDefinesIsAMistake() {
    feed.pipeline(
        "files: {path: inbox/*, match: '(?P<day>\\d+).*', archive: 'old/${file.month}/'}",
        "source: {excel: {cells: {supplier: B1}}}",
        DECLARED,
        "  - set: {a: '${file.day}', b: '${cell.supplier}', c: '${cell.suplier}'}",
        "sinks: [{csv: 'out/${H.date}.csv'}]");
    assertThat(feed.cli("check").exits(2).all())
        .contains(
            "nothing defines ${cell.suplier}; did you mean cell.supplier?",
            "nothing defines ${H.date}",
            "nothing defines ${file.month}")
        .doesNotContain("${file.day}");
  }
}
