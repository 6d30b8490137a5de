package io.flatbed.dist.flows;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartsIT extends DatabaseTest {
  private static final String ZIPS =
      "files: {path: inbox/*, archive: archive/, quarantine: bad/, ignore: [readme.txt]}";

  @BeforeEach
  void customersAndOrders() {
    tables(
        "customers (id int primary key, name varchar(9))",
        "orders (id int, customer int references customers (id), name varchar(9))");
  }

  private void parts(String customers, String orders, String... more) {
    feed.pipeline(
        ZIPS,
        "parts:",
        "  - {entry: customers.csv, source: csv, sinks: [{table: {name: customers, "
            + customers
            + "}}]}",
        "  - {entry: 'orders*.csv', source: csv, " + orders + "}",
        String.join("\n", more));
  }

  private Delivered deliver(int exitCode, String... namesAndContents) throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    for (int index = 0; index < namesAndContents.length; index += 2) {
      entries.put(namesAndContents[index], namesAndContents[index + 1]);
    }
    feed.put("inbox/a.zip", Xlsx.zip(entries));
    return Iterables.getOnlyElement(feed.run(exitCode));
  }

  @Test
  void aLaterPartLooksUpTheRowsOfAnEarlierOne() throws IOException {
    for (String in : List.of("table: customers", "query: 'select id, name from customers'")) {
      parts(
          "mode: upsert, key: id",
          "steps: [{lookup: {"
              + in
              + ", match: {id: customer}, take: {name: name}}}], sinks: [{table: {name: orders,"
              + " mode: replace}}]");
      deliver(
          0,
          "orders.csv",
          "id,customer\n1,7\n",
          "docs/readme.txt",
          "hello",
          "customers.csv",
          "id,name\n7," + in.substring(0, 5) + "\n");
      assertThat(feed.sql("select name from orders")).containsExactly(in.substring(0, 5));
    }
  }

  @Test
  void relatedTablesAreReplacedTogether() throws IOException {
    parts("mode: replace", "sinks: [{table: {name: orders, mode: replace}}]");
    deliver(0, "customers.csv", "id\n7\n", "orders.csv", "id,customer\n1,7\n");
    Delivered second =
        deliver(
            0,
            "customers.csv",
            "id\n8\n",
            "orders1.csv",
            "id,customer\n2,8\n",
            "orders2.csv",
            "name,id,customer\nx,3,8\n");
    assertThat(second.tables()).containsExactlyInAnyOrder("customers 1 0 1 0", "orders 2 0 1 0");
    assertThat(feed.sql("select id, name from orders order by id")).containsExactly("2,", "3,x");
  }

  @Test
  void rowsGoMissingFromChildrenBeforeTheirParents() throws IOException {
    parts(
        "mode: upsert, key: id, missing: delete",
        "sinks: [{table: {name: orders, mode: upsert, key: id, missing: delete}}]");
    deliver(0, "customers.csv", "id\n7\n8\n", "orders.csv", "id,customer\n1,7\n2,8\n");
    deliver(0, "customers.csv", "id\n7\n", "orders.csv", "id,customer\n1,7\n");
    assertThat(feed.sql("select count(*), (select count(*) from orders) as n from customers"))
        .containsExactly("1,1");
  }

  @Test
  void anAbsentOptionalPartSetsNothingOff() throws IOException {
    parts(
        "mode: upsert, key: id, missing: delete",
        "optional: true, sinks: [{table: {name: customers, mode: upsert, key: id}}]");
    deliver(0, "customers.csv", "id\n1\n2\n", "orders.csv", "id\n3\n");
    deliver(0, "customers.csv", "id\n1\n2\n");
    assertThat(feed.sql("select id from customers order by id")).containsExactly("1", "2", "3");
    deliver(0, "customers.csv", "id\n1\n", "orders.csv", "id\n3\n");
    assertThat(feed.sql("select id from customers order by id")).containsExactly("1", "3");
  }

  @Test
  void aMissingOrUnknownEntryRejectsAll() throws IOException {
    parts("mode: append", "sinks: [{table: orders}]");
    assertThat(deliver(1, "customers.csv", "id\n7\n", "refunds.csv", "id\n1\n").problems())
        .containsExactly("missing-input", "unknown-input");
    assertThat(feed.sql("select id from customers")).isEmpty();
  }

  @Test
  void theSameEntriesAreADuplicateAndAKnownOneIsLeftOut() throws IOException {
    parts("mode: upsert, key: id", "sinks: [{table: orders}]");
    deliver(0, "customers.csv", "id\n7\n", "orders1.csv", "id,customer\n1,7\n");
    assertThat(
            deliver(0, "orders1.csv", "id,customer\n1,7\n", "customers.csv", "id\n7\n").outcome())
        .isEqualTo("duplicate");
    Delivered more =
        deliver(
            0,
            "customers.csv",
            "id\n7\n8\n",
            "orders1.csv",
            "id;customer\r\n1;7\r\n",
            "orders2.csv",
            "id,customer\n2,8\n");
    assertThat(more.texts("/notes")).anyMatch(note -> note.startsWith("orders1.csv is left out"));
    assertThat(feed.sql("select id from orders order by id")).containsExactly("1", "2");
  }

  @Test
  void eachInputHasItsRejectFileWhoseCorrectionsLoadOnce() throws IOException {
    parts("mode: append", "sinks: [{table: orders}]", "rejects: {allow: 3, path: rejects/bad.csv}");
    Delivered first =
        deliver(
            0,
            "customers.csv",
            "id\n7\nx\n",
            "orders1.csv",
            "id,customer\n1,7\n2,99\n",
            "orders2.csv",
            "id,customer\ny,7\n");
    assertThat(first.problems())
        .containsExactly(
            "customers.csv 3 id not-a-number",
            "orders1.csv 3 refused",
            "orders2.csv 2 id not-a-number");
    assertThat(feed.listing("rejects"))
        .containsExactly("bad_customers.csv", "bad_orders1.csv", "bad_orders2.csv");
    feed.put("inbox/one.csv", feed.text("rejects/bad_customers.csv").replace(",x,", ",8,"));
    feed.put("inbox/two.csv", feed.text("rejects/bad_orders1.csv").replace(",2,99,", ",2,8,"));
    feed.put("inbox/again.csv", feed.text("rejects/bad_orders1.csv").replace(",2,99,", ",2,7,"));
    assertThat(feed.outcomes(1)).containsExactly("loaded", "loaded", "rejected");
    assertThat(feed.sql("select id, customer from orders order by id"))
        .containsExactly("1,7", "2,8");
  }

  @Test
  void partsWithoutEntriesReadTwoSheets() throws IOException {
    feed.pipeline(
        "files: inbox/*",
        "parts:",
        "  - {source: {excel: {sheet: Who}}, sinks: [{table: customers}]}",
        "  - {source: {excel: {sheet: What}}, steps: [{set: {name: '${input}'}}], sinks: [{table:"
            + " orders}]}");
    Xlsx book = new Xlsx();
    feed.put(
        "inbox/a.xlsx",
        book.sheet("What", book.text("customer"), book.number("7", "0"))
            .sheet("Who", book.text("id"), book.number("7", "0"))
            .bytes());
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.sql("select customer, name from orders")).containsExactly("7,What");
  }

  @Test
  void aSnapshotBesideKnownOrdersMayReturnToAnEarlierState() throws IOException {
    parts("mode: upsert, key: id", "sinks: [{table: orders}]");
    for (String name : List.of("a", "b", "a")) {
      assertThat(
              deliver(
                      0,
                      "customers.csv",
                      "id,name\n7," + name + "\n",
                      "orders.csv",
                      "id,customer\n1,7\n")
                  .outcome())
          .isEqualTo("loaded");
      assertThat(feed.sql("select name, (select count(*) from orders) as n from customers"))
          .containsExactly(name + ",1");
    }
  }

  @Test
  void aFileThatStayedIsReadAgainOnlyForAPartThatNeedsIt() {
    feed.pipeline(
        "files: {path: inbox/*, together: true}",
        "parts:",
        "  - {entry: c*, source: csv, sinks: [{table: {name: customers, mode: upsert, key: id}}]}",
        "  - {entry: o*, source: csv, sinks: [{table: {name: orders, mode: replace}}]}");
    feed.put("inbox/c1.csv", "id,name\n7,old\n");
    feed.put("inbox/o1.csv", "id\n1\n");
    feed.run(0);
    feed.put("inbox/c2.csv", "id,name\n7,new\n");
    feed.run(0);
    assertThat(feed.sql("select name, (select count(*) from orders) as n from customers"))
        .containsExactly("new,1");
  }

  @Test
  void correctionsKeepTheirSheetAndLine() throws IOException {
    feed.pipeline(
        "files: inbox/*\nsource: {excel: {sheet: Jan}}\nrejects: {allow: 1, path: bad.csv}",
        "steps: [{set: {name: '${input}'}}, {derive: {id: LINE()}}]",
        "sinks: [{table: orders}]");
    feed.sql("insert into customers (id) values (7)");
    Xlsx book = new Xlsx();
    feed.put(
        "inbox/a.xlsx",
        book.sheet("Jan", book.text("customer"), book.number("7", "0"), book.number("88", "0"))
            .bytes());
    feed.run(0);
    feed.put("inbox/b.csv", feed.text("bad.csv").replace(",88,", ",7,"));
    feed.run(0);
    assertThat(feed.sql("select id, name from orders order by id"))
        .containsExactly("2,Jan", "3,Jan");
  }

  @Test
  void aReplaceDoesNotDeleteTheRowsOfAnInputThatIsLeftOut() throws IOException {
    parts("mode: replace", "sinks: [{table: customers}]");
    deliver(0, "customers.csv", "id\n1\n", "orders.csv", "id\n2\n");
    assertThat(deliver(1, "customers.csv", "id\n3\n", "orders.csv", "id\n2\n").problems())
        .containsExactly("appended-before");
    assertThat(feed.sql("select id from customers order by id")).containsExactly("1", "2");
  }

  @Test
  void noPartDeletesWhatTheSameDeliveryHasWritten() throws IOException {
    feed.put(
        "inbox/a.zip",
        Xlsx.zip(Map.of("customers.csv", "id,name\n1,a\n", "orders.csv", "id,name\n2,a\n")));
    parts("mode: append", "sinks: [{table: {name: customers, mode: replace, scope: name}}]");
    assertThat(feed.cli("run").exits(2).all()).contains("would delete what");
    parts(
        "mode: upsert, key: id, missing: delete",
        "steps: [{lookup: {table: customers, match: {id: id}, missing: create}}], sinks: [{table:"
            + " orders}]");
    assertThat(feed.cli("run").exits(2).all()).contains("would delete the rows that a lookup");
  }
}
