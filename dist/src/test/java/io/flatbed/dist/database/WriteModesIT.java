package io.flatbed.dist.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteModesIT extends DatabaseTest {
  @BeforeEach
  void stock() {
    tables(
        "stock (sku varchar(10), site int, qty int check (qty < 100), note varchar(20) default"
            + " 'none')");
    feed.sql("insert into stock values ('A', 1, 1, 'old'), ('B', null, 2, 'old')");
  }

  private void sink(String options, String... more) {
    feed.pipeline(
        INBOX, "sinks: [{table: {name: stock, " + options + "}}]", String.join("\n", more));
  }

  private List<String> stockNow() {
    return feed.sql("select * from stock order by sku, qty");
  }

  private void assertUnchanged() {
    assertThat(stockNow()).containsExactly("A,1,1,old", "B,,2,old");
  }

  @Test
  void appendGivesAnAbsentColumnItsDefaultAndAnEmptyCellNull() {
    sink("mode: append");
    assertThat(feed.loads("sku,qty\nC,3\n").tables()).containsExactly("stock 1 0 0 0");
    feed.loads("sku,qty,note\nD,4,\n");
    assertThat(stockNow()).endsWith("C,,3,none", "D,,4,");
  }

  @Test
  void appendWithAKeyRejectsEveryRowOfAKeyThatIsThere() {
    sink("key: [sku]");
    assertThat(feed.rejects("sku\nA\nA\nC\nA\n").problems())
        .containsExactly("2 sku duplicate-key", "3 sku duplicate-key", "5 sku duplicate-key");
    assertUnchanged();
  }

  @Test
  void insertNewLeavesWhatIsThere() {
    sink("mode: insert-new, key: [sku]");
    assertThat(feed.loads("sku,qty\nB,5\nC,6\nB,5\n").tables()).containsExactly("stock 1 0 0 1");
    assertThat(stockNow()).containsExactly("A,1,1,old", "B,,2,old", "C,,6,none");
  }

  @Test
  void upsertMatchesNullWithNullAndLeavesAnAbsentColumnAlone() {
    sink("mode: upsert, key: [sku, site]");
    assertThat(feed.loads("qty,site,sku\n5,,B\n6,,A\n7,1,A\n5,,B\n").tables())
        .containsExactly("stock 1 2 0 0");
    assertThat(stockNow()).containsExactly("A,,6,none", "A,1,7,old", "B,,5,old");
  }

  @Test
  void updateRejectsAnUnknownKeyAndWithinTheAllowanceUpdatesTheRest() {
    sink("mode: update, key: [sku]", "rejects: {allow: 1}");
    Delivered result = feed.loads("sku,qty\nB,5\nC,6\n");
    assertThat(result.problems()).containsExactly("3 sku unknown-key");
    assertThat(result.tables()).containsExactly("stock 0 1 0 0");
    assertThat(stockNow()).containsExactly("A,1,1,old", "B,,5,old");
  }

  @Test
  void replaceTakesAllOrOnlyItsScope() {
    sink("mode: replace, scope: [site]");
    assertThat(feed.loads("sku,site,qty\nC,,3\nD,,4\n").tables()).containsExactly("stock 2 0 1 0");
    assertThat(stockNow()).containsExactly("A,1,1,old", "C,,3,none", "D,,4,none");
    sink("mode: replace");
    assertThat(feed.loads("sku\nE\n").tables()).containsExactly("stock 1 0 3 0");
  }

  @Test
  void replaceKeepsTheTableWhenTheFileIsEmptyOrRefused() {
    sink("mode: replace");
    assertThat(feed.rejects("sku\n").problems()).containsExactly("too-few-rows");
    assertThat(feed.rejects("sku,qty\nC,100\n").problems()).containsExactly("2 refused");
    assertUnchanged();
    assertThat(
            feed.mistakes(
                INBOX, "sinks: [{table: {name: stock, mode: replace}}]", "rejects: {allow: 1}"))
        .contains("must be 0");
  }

  @Test
  void rowsOfOneKeyThatDisagreeAreAllBad() {
    sink("mode: upsert, key: [sku]");
    assertThat(feed.rejects("sku,qty,note\nC,1,x\nD,1,x\nC,1,X\nD,1,x\nE,1,\nE,,\n").problems())
        .containsExactly(
            "2 note repeated-key",
            "4 note repeated-key",
            "6 qty repeated-key",
            "7 qty repeated-key");
  }

  @Test
  void repeatsChoosesTheFirstOrTheLast() {
    sink("mode: upsert, key: [sku], repeats: last");
    feed.loads("sku,qty\nA,5\nC,6\nA,7\nC,8\n");
    assertThat(stockNow()).containsExactly("A,1,7,old", "B,,2,old", "C,,8,none");
    sink("mode: upsert, key: [sku], repeats: first");
    feed.loads("sku,qty\nA,5\nC,6\nA,7\nC,8\n");
    assertThat(stockNow()).containsExactly("A,1,5,old", "B,,2,old", "C,,6,none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode: append", "mode: upsert, key: [sku]"})
  void rowsThatTheDatabaseRefusesAreFoundAmongThousands(String mode) {
    sink(mode, "rejects: {allow: 3}");
    Set<Integer> refused = Set.of(0, 4_500, 8_999);
    Delivered result =
        feed.loads(
            IntStream.range(0, 9_000)
                .mapToObj(n -> "N" + n + "," + (refused.contains(n) ? 100 : 1) + "\n")
                .collect(joining("", "sku,qty\n", "")));
    assertThat(result.problems()).containsExactly("2 refused", "4502 refused", "9001 refused");
    assertThat(feed.sql("select count(*) from stock")).containsExactly("8999");
  }

  @Test
  void aRefusedUpdateTakesItsRepeatsWithIt() {
    sink("mode: update, key: [sku]");
    assertThat(feed.rejects("sku,qty\nA,100\nB,3\nA,100\n").problems())
        .containsExactly("2 refused", "4 refused");
    assertUnchanged();
  }

  @Test
  void beforeAndAfterRunInTheTransactionWithPlaceholdersBound() {
    sink(
        "before: \"delete from stock where sku = 'A'\", after: ['update stock set note ="
            + " ${file.name}', 'update nowhere set x = 1']");
    Path file = feed.put("inbox/it's; --.csv", "sku\nC\n");
    assertThat(feed.outcomes(3)).containsExactly("failed");
    assertUnchanged();
    sink(
        "before: \"delete from stock where sku = 'A'\", after: 'update stock set note ="
            + " ${file.name}'");
    feed.run(0, file);
    assertThat(stockNow()).containsExactly("B,,2,it's; --.csv", "C,,,it's; --.csv");
  }

  @Test
  void anErrorRaisedOnPurposeRejectsWithItsMessage() {
    String raise =
        database.isSqlServer()
            ? "THROW 50000, 'month is closed', 1"
            : database.isPostgres()
                ? "DO $$ BEGIN RAISE EXCEPTION 'month is closed'; END $$"
                : "CALL SIGNAL('45000', 'month is closed')";
    sink("after: \"" + raise + "\"");
    assertThat(feed.rejects("sku\nC\n").messages()).contains("month is closed");
    assertUnchanged();
  }

  @Test
  void sqlThatWouldEndTheTransactionIsAMistake() {
    Assumptions.assumeFalse(database.isSqlServer(), "transactions nest on SQL Server");
    feed.put("inbox/a.csv", "sku\nC\n");
    String statement = database.isPostgres() ? "select 1; commit" : "truncate table stock";
    assertThat(feed.mistakes(INBOX, "sinks: [{table: {name: stock, before: '" + statement + "'}}]"))
        .contains("would end the delivery's transaction");
    assertUnchanged();
  }

  @Test
  void aPlaceholderInQuotesIsAMistake() {
    assertThat(
            feed.mistakes(
                INBOX,
                "sinks: [{table: {name: stock, after: \"update stock set note ="
                    + " '${file.name}'\"}}]"))
        .contains("take it out of its quotes");
  }

  @Test
  void twoSinksCommitTogetherAndMustShareAConnection() {
    tables("copy_of (sku varchar(10) primary key, qty int)");
    feed.pipeline(INBOX, "sinks: [{table: stock}, {table: copy_of}]");
    assertThat(feed.rejects("sku,qty\nC,1\nC,2\n").problems()).containsExactly("3 refused");
    assertUnchanged();
    assertThat(
            feed.mistakes(
                INBOX,
                "sinks: [{table: stock}, {table: {name: copy_of, connection: other}}]",
                "connections: {other: {}}"))
        .contains("cannot commit together");
  }

  /** On SQL Server, these columns would not fit one work table's row. */
  @Test
  void aWideRowIsMergedWhole() {
    List<String> names = IntStream.range(0, 600).mapToObj(column -> "d" + column).toList();
    tables("wide (" + String.join(" date, ", names) + " date, id int, check (id < 9))");
    feed.pipeline(
        INBOX, "sinks: [{table: {name: wide, mode: upsert, key: [id]}}]", "rejects: {allow: 1}");
    String header = String.join(",", names) + ",id\n";
    feed.loads(header + "2024-01-01,".repeat(600) + "1\n");

    Delivered result =
        feed.loads(
            header
                + Stream.of(1, 9, 2)
                    .map(id -> ("2024-02-0" + id + ",").repeat(600) + id + "\n")
                    .collect(joining()));

    assertThat(result.problems()).containsExactly("3 refused");
    assertThat(feed.sql("select id, d0, d599 from wide order by id"))
        .containsExactly("1,2024-02-01,2024-02-01", "2,2024-02-02,2024-02-02");
  }
}
