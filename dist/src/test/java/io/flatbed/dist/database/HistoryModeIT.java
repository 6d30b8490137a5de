package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryModeIT extends DatabaseTest {
  private static final String DAILY =
      "files: {path: inbox/*, archive: old/, quarantine: old/, match: '(?P<day>.{10}).*'}\n"
          + "source: csv";

  @BeforeEach
  void prices() {
    tables(
        "t (id int IDENTITY primary key, sku int, price int check (price > 0), label char(4), owner"
            + " varchar(9), valid_from date, valid_to date, unique (sku, valid_from))");
  }

  private void sink(String options, String... more) {
    feed.pipeline(
        DAILY,
        "sinks: [{table: {name: t, mode: history, key: sku, history: {track: price, at:"
            + " '${file.day}'}, "
            + options
            + "}}]",
        String.join("\n", more));
  }

  private Delivered on(int day, int exitCode, String rows) {
    feed.put("inbox/2024-01-0" + day + ".csv", "sku,price,label\n" + rows);
    return feed.run(exitCode).get(0);
  }

  private List<String> versions() {
    return feed
        .sql("select sku, price, valid_from, valid_to from t order by sku, valid_from")
        .stream()
        .map(row -> row.replace("2024-01-0", ""))
        .toList();
  }

  @Test
  void onlyATrackedChangeMakesAVersionWhichKeepsWhatTheFileLacks() {
    sink("");
    on(1, 0, "1,10,a\n2,,b\n3,30,c\n4,,d\n");
    feed.sql("update t set owner = 'kept'");
    assertThat(on(2, 0, "1,11,a\n2,20,b\n3,30,C\n4,,d\n5,50,e\n5,50,e\n").tables())
        .containsExactly("t 3 3 0 1");
    assertThat(versions())
        .containsExactly("1,10,1,2", "1,11,2,", "2,,1,2", "2,20,2,", "3,30,1,", "4,,1,", "5,50,2,");
    assertThat(feed.sql("select sku from t where label = 'C' and owner = 'kept'"))
        .containsExactly("3");
    assertThat(feed.sql("select sku from t where owner is null")).containsExactly("5");
  }

  @Test
  void theSameTimeUpdatesAndAnEarlierOneIsABadRow() {
    sink("", "rejects: {allow: 2}");
    on(2, 0, "1,10,a\n3,30,c\n");
    on(2, 0, "1,12,a\n");
    assertThat(on(1, 0, "1,9,a\n2,20,b\n").problems()).containsExactly("2 sku overtaken");
    assertThat(on(3, 0, "1,-1,a\n3,31,c\n").problems()).containsExactly("2 refused");
    assertThat(versions()).containsExactly("1,12,2,", "2,20,1,", "3,30,2,3", "3,31,3,");
  }

  @Test
  void aMissingKeyIsClosedAndMayReturn() {
    sink("missing: delete");
    on(1, 0, "1,10,a\n2,20,b\n");
    on(3, 0, "1,10,a\n");
    assertThat(on(2, 1, "1,10,a\n2,20,b\n").problems()).containsExactly("3 sku overtaken");
    on(4, 0, "1,10,a\n2,20,b\n");
    on(4, 0, "1,10,a\n");
    on(4, 0, "1,10,a\n2,21,b\n");
    assertThat(versions()).containsExactly("1,10,1,", "2,20,1,3", "2,21,4,");
  }

  @Test
  void aKeyWithTwoCurrentRowsIsBad() {
    sink("");
    feed.sql(
        "insert into t (sku, price, valid_from) values (1, 1, '2023-01-01'), (1, 2, '2023-01-02')");
    assertThat(on(1, 1, "1,10,a\n").problems()).containsExactly("2 sku ambiguous-key");
  }

  @Test
  void byDefaultItMakesItsColumnsAndTakesTheDeliverysTime() {
    tables("made");
    feed.pipeline(INBOX, "sinks: [{table: {name: made, mode: history, key: sku, create: true}}]");
    feed.loads("sku,label\n1,a\n2,b\n");
    feed.loads("sku,label\n1,A\n2,b\n");
    assertThat(
            feed.sql(
                "select o.label, n.label from made o join made n on n.valid_from = o.valid_to and"
                    + " n.sku = o.sku"))
        .containsExactly("a,A");
    assertThat(feed.sql("select count(*) from made")).containsExactly("3");
  }

  @Test
  void theDeliverysTimeIsCutToADate() {
    feed.pipeline(INBOX, "sinks: [{table: {name: t, mode: history, key: sku}}]");
    feed.loads("sku,price\n1,10\n");
    assertThat(feed.sql("select count(valid_from), count(valid_to) from t")).containsExactly("1,0");
  }
}
