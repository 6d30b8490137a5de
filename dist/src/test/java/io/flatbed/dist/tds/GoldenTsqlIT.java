package io.flatbed.dist.tds;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Holds each shape of T-SQL that Flatbed generates to a file in {@code src/test/tsql}, where a
 * parser can check it. {@code -Dflatbed.rewrite=true} writes the files anew.
 */
class GoldenTsqlIT extends SqlServerTest {
  private static final String SESSION_SET_UP = "SET XACT_ABORT ON; SET ANSI_WARNINGS";
  private static final Pattern DRIVERS_OWN =
      Pattern.compile(
          "(?is)INSERT BULK.*|.*FMTONLY.*|select collation_name.*|SELECT 1|set"
              + " implicit_.*|.*SERVERPROPERTY.*");
  private static final Pattern CATALOGUE_OR_LEDGER =
      Pattern.compile(
          "(?s).*(sys\\.(objects|columns|indexes|foreign_key|databases)|flatbed_deliveries|^SET"
              + " XACT_ABORT ON).*");

  @BeforeEach
  void tables() {
    catalog.table(
        "Or]ders",
        "id int identity",
        "code varchar(10)",
        "seen datetime",
        "total money",
        "note nvarchar(max)",
        "twice int computed");

    catalog.table("orders", "id int identity", "code varchar(10)");
    catalog.table("items", "id int identity", "order_id int references orders", "sku nvarchar(10)");
    catalog.table(
        "notes",
        "order_id int references orders",
        "item_id int references items",
        "note nvarchar(50)");
    server.on("^SELECT COUNT", Reply.row(0));
  }

  @Test
  void catalogueLedgerAndCreate() throws IOException {
    server.on(
        "COMMIT TRAN",
        request ->
            statements().get(statements().size() - 2).startsWith("UPDATE")
                ? Reply.HANG_UP
                : Reply.NOTHING);
    server.on("INSERT INTO .*VALUES \\(\\s*@P0\\s*, 0,", Reply.error(2627, "taken"));
    server.on("SELECT state", Reply.row("committed"));
    server.on(
        "^CREATE TABLE .made",
        request -> {
          catalog.table(
              "made",
              Stream.of("n", "a", "b", "c", "d", "e", "f", "g", "h", "i")
                  .map(name -> name + " bigint")
                  .toArray(String[]::new));
          return Reply.NOTHING;
        });
    feed.pipeline(
        INBOX,
        """
        steps:
          - map-headers:
              columns: {n: integer, a: text, b: text(9), c: "decimal(9,2)", d: float, e: boolean, f: date, g: time, h: timestamp, i: timestamptz}
        sinks: [{table: {name: made, create: true, key: [n]}}]\
        """);
    feed.loads("n\n");
    assertGolden("catalogue-ledger-create", true);
  }

  @Test
  void appendWithIdentity() throws IOException {
    sink("name: '[dbo].[Or]]ders]', keep-identity: true");
    feed.loads("id,code,seen,total,note\n1,a,2024-01-01,5,x\n");
    assertGolden("append", false);
  }

  @Test
  void upsertWithRepeatsAndNullKeys() throws IOException {
    server.on("^SELECT COUNT.* AS s WHERE", Reply.row(1));
    sink("name: '[Or]]ders]', mode: upsert, key: [code, seen]");
    feed.loads("code,seen,total,note\na,,1,x\nb,,2,y\nc,,3,z\n");
    assertGolden("upsert", false);
  }

  @Test
  void updateWithRowsThatDisagreeOrAreUnknown() throws IOException {
    server.on("^SELECT COUNT.* AS q", Reply.row(1));
    sink("name: '[Or]]ders]', mode: update, key: [code]");
    feed.loads("code,total\na,1\nb,2\nc,3\n");
    assertGolden("update", false);
  }

  @Test
  void replaceWithinAScopeOverThreeLevels() throws IOException {
    sink(
        "name: orders, mode: replace, scope: [code], key: [code], columns: {code: code}, children:"
            + " [{name: items, key: [sku], repeats: last, columns: {sku: sku}, children: [{name:"
            + " notes, columns: {note: note}}]}]");
    feed.loads("code,sku,note\na,1,x\nb,2,y\nc,3,z\n");
    assertGolden("replace-children", false);
  }

  @Test
  void searchForARefusedRow() throws IOException {
    server.on(
        "^INSERT INTO .dbo.\\..orders](?!.*s.n >= 0 AND s.n < 1)", Reply.error(547, "refused"));
    server.on("XACT_STATE", Reply.row(1, 1));
    server.on("^SELECT s.n, s.last_n .* s.n = 1", Reply.row(1, 1));
    sink("name: orders, key: [code]");
    feed.rejects("code\na\nb\n");
    assertGolden("search", false);
  }

  @Test
  void upsertIntoAViewWithATrigger() throws IOException {
    catalog.view("shown", "code varchar(10)", "total money");
    server.on("^SELECT COUNT.* AS s WHERE", Reply.row(1));
    sink("name: shown, mode: upsert, key: [code], before: EXEC dbo.first");

    feed.loads("code,total\na,1\n");

    assertGolden("view", false);
  }

  @Test
  void rawStaging() throws IOException {
    server.on(
        "^CREATE TABLE .staged",
        request -> {
          catalog.table(
              "staged",
              "delivery nvarchar(40)",
              "line bigint",
              "record nvarchar(max)",
              "pipeline nvarchar(400)",
              "format_version bigint");
          return server.noteColumns(request);
        });
    server.on("^SELECT COUNT.*staged", Reply.row(2));
    server.on("^SELECT .record", Reply.rows(List.of(List.of("code", 1), List.of("a", 0))));
    feed.pipeline("files: inbox/*\nsource: {raw-staging: {table: staged}}", TO_FILE);
    feed.loads("code\na\n");
    assertGolden("raw-staging", false);
  }

  @Test
  void lookup() throws IOException {
    server.on("^SELECT s.n, t.", Reply.row(0, 7));
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {table: orders, where: 'code <> ${file.stem}', match: {code: code}, take:"
            + " {id: id}}}]",
        TO_FILE);
    feed.loads("code\na\n");
    assertGolden("lookup", false);
  }

  @Test
  void aLookupNeitherCountsNorReadsAFarLargerTableToItsEnd() {
    server.on("^SELECT COUNT.* AS q", Reply.row(2_000_000));
    feed.pipeline(
        INBOX, "steps: [{lookup: {table: orders, match: {id: n}, missing: empty}}]", TO_FILE);

    feed.loads(
        IntStream.range(0, 70_000).mapToObj(n -> n + ",a\n").collect(joining("", "n,x\n", "")));

    assertThat(statements().stream().filter(sql -> sql.contains("FROM [dbo].[orders] AS t")))
        .singleElement(InstanceOfAssertFactories.STRING)
        .matches(
            "SELECT COUNT\\(\\*\\) FROM \\(SELECT TOP \\(1\\d{6}\\) 1 AS one FROM .* AS t\\) AS q");
  }

  @Test
  void lookupThatCreates() throws IOException {

    feed.pipeline(
        INBOX,
        "steps: [{lookup: {table: orders, match: {code: code}, take: {id: id}, missing: create,"
            + " several: all}}]",
        TO_FILE);
    server.on(
        "^SELECT s.n, t.",
        request ->
            Reply.rows(
                statements().stream().anyMatch(sql -> sql.startsWith("INSERT INTO [dbo].[orders]"))
                    ? List.of(List.of(0, 7), List.of(1, 8))
                    : List.of(List.of(1, 8))));
    feed.loads("code\na\nb\n");
    assertGolden("lookup-create", false);
  }

  @Test
  void historyThatClosesMissingRows() throws IOException {
    catalog.table(
        "prices",
        "sku int",
        "label varchar(10)",
        "owner int",
        "valid_from datetime",
        "valid_to datetime");
    server.on("^SELECT COUNT.* AS [st] WHERE", Reply.row(1));
    sink(
        "name: prices, mode: history, key: sku, history: {at: 2024-01-01}, missing: {action:"
            + " delete, at-most: 1}");
    feed.loads("sku,label\n1,a\n2,b\n");
    assertGolden("history", false);
  }

  @Test
  void missingRowsAreMarkedOrDeleted() throws IOException {
    server.on("^SELECT COUNT.* AS [st] WHERE", Reply.row(1));
    feed.pipeline(
        INBOX,
        """
        sinks:
          - table: {name: '[Or]]ders]', mode: upsert, key: code, scope: code, missing: {set: {total: 0}, at-most: 1}}
          - table: {name: orders, mode: upsert, key: code, missing: {action: delete, at-most: 1}}
        """);
    feed.loads("code\na\n");
    assertGolden("missing", false);
  }

  @Test
  void rejectsTable() throws IOException {
    server.on(
        "^CREATE TABLE .bad",
        request -> {
          catalog.table(
              "bad",
              "delivery nvarchar(40)",
              "input nvarchar(max)",
              "line bigint",
              "problems nvarchar(max)",
              "record nvarchar(max)");
          return Reply.NOTHING;
        });
    feed.pipeline(INBOX, "rejects: {table: bad}", TO_FILE);
    feed.rejects("a,b\n1,2\n3,4,5\n");
    assertGolden("rejects-table", false);
  }

  @Test
  void since() throws IOException {
    server.on(
        "^CREATE TABLE .dbo...flatbed_marks",
        request -> {
          catalog.table("flatbed_marks", "pipeline nvarchar(400)");
          return Reply.NOTHING;
        });
    server.on("^SELECT delivery, since_column", Reply.row("0", "", "7", "5", 2, "//"));
    server.on("^SELECT . FROM", Reply.row(9));
    server.on("^SELECT . FROM.* IS NULL", Reply.rows(List.of()));
    server.on("^DELETE FROM .*part = 0", Reply.changed(1));
    feed.pipeline(
        "name: orders",
        "source: {query: {sql: select id from orders o order by o.id, since: c0}}",
        TO_FILE);
    feed.run(0);
    assertGolden("since", false);
  }

  private void assertGolden(String name, boolean withCatalogue) throws IOException {
    // The pool may open a spare connection at any moment. All else counts as often as it is sent.
    Set<String> setUps = new HashSet<>();
    String script =
        statements().stream()
            .filter(
                sql ->
                    !DRIVERS_OWN.matcher(sql).matches()
                        && (!sql.startsWith(SESSION_SET_UP) || setUps.add(sql))
                        && (withCatalogue || !CATALOGUE_OR_LEDGER.matcher(sql).matches()))
            .map(sql -> sql.replaceAll(" +(?=[,)\n])|(?<=[( ]) +(?=@)|(?<=@P\\d) (?= )", ""))
            .map(sql -> sql.replaceAll("\\d{8}T\\d{9}-\\p{XDigit}{8}", "DELIVERY"))
            .collect(joining("\nGO\n", "", "\nGO\n"));
    Path golden = Product.REPOSITORY.resolve("dist/src/test/tsql/" + name + ".sql");
    if (Boolean.getBoolean("flatbed.rewrite")) {
      Files.createDirectories(golden.getParent());
      Files.writeString(golden, script);
    }
    assertThat(script).isEqualTo(Files.readString(golden));
  }
}
