package io.flatbed.dist.tds;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Microsoft's driver really sends for us, and how we take what a server may answer. */
class SqlServerDriverIT extends SqlServerTest {
  private static final String LEDGER_INSERT = "INSERT INTO [dbo].[flatbed_deliveries]";

  @Test
  void theBulkCopyKeepsConstraintsTriggersAndNullsAndSkipsAbsentColumns() {
    catalog.table("t", "id int identity", "A int", "absent int");
    sink("name: t");
    feed.loads("a\n1\n");
    assertThat(sent("INSERT BULK").sql())
        .contains("#flatbed_0_0_rows", "CHECK_CONSTRAINTS", "FIRE_TRIGGERS", "KEEP_NULLS")
        .doesNotContain("KEEP_IDENTITY", "TABLOCK");
    assertThat(sent("INSERT INTO [dbo].[t]").sql())
        .startsWith("INSERT INTO [dbo].[t] ([A]) SELECT");
    assertThat(sent("CREATE TABLE #").prepared())
        .as("a prepared statement would lose its temporary table")
        .isFalse();
    assertThat(sent("SET XACT_ABORT ON").sql()).contains("LOCK_TIMEOUT 60000");
  }

  @Test
  void ledgerBulkCopyAndStatementsShareOneCommit() {
    catalog.table("t", "a int");
    sink("name: t, before: EXEC dbo.first now, after: EXEC dbo.last now");
    feed.loads("a\n1\n");
    List<String> outline = outlineFrom(LEDGER_INSERT);
    assertThat(outline.subList(0, outline.indexOf(COMMIT)))
        .containsSubsequence(
            "INSERT BULK [#flatbed_0_0_rows]",
            "EXEC dbo.first now",
            "INSERT INTO [dbo].[t]",
            "EXEC dbo.last now",
            "UPDATE [dbo].[flatbed_deliveries] SET")
        .doesNotContain(ROLLBACK);
    assertThat(statements())
        .filteredOn(sql -> sql.contains("BEGIN TRAN"))
        .as("only around users' SQL")
        .hasSize(2);
  }

  @Test
  void valuesAreSentExactly() {
    catalog.table(
        "t",
        "flag bit",
        "tiny tinyint",
        "cost money",
        "ratio float",
        "big decimal(38,4)",
        "old datetime",
        "fine datetime2",
        "zoned datetimeoffset",
        "tag uniqueidentifier",
        "latin varchar(3)",
        "wide nvarchar(max)",
        "clock time(3)");
    sink("name: t");
    String wide = "Ελλάδα 👩".repeat(1000);
    feed.loads(
        "flag,tiny,cost,ratio,big,old,fine,zoned,tag,latin,wide,clock\n"
            + "Y,255,-922337203685477.5808,0.1,89440000000000000017.5,2024-03-10"
            + " 02:30:00.997,0001-01-01 00:00:00.1234567,"
            + "2024-01-15T10:00:00.005+02:00,123e4567-e89b-12d3-a456-426614174000,é€x,"
            + wide
            + ",10:00:00.5\n\"\",,,,,,,,,,,\n");
    assertThat(sent("INSERT BULK").values())
        .containsExactly(
            List.of(
                0L,
                0L,
                true,
                255L,
                new BigDecimal("-922337203685477.5808"),
                0.1,
                new BigDecimal("89440000000000000017.5000"),
                "2024-03-10T02:30:00.997",
                "0001-01-01T00:00:00.1234567",
                "2024-01-15T10:00:00.005+02:00",
                "123e4567-e89b-12d3-a456-426614174000",
                "é€x",
                wide,
                "10:00:00.5"),
            Stream.concat(Stream.of(1L, 1L), Collections.nCopies(12, null).stream()).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint           | 300                                   | out-of-range
          tinyint           | -1                                    | out-of-range
          smallint          | 70000                                 | out-of-range
          decimal(10,2)     | 1.005                                 | too-precise
          decimal(10,2)     | 123456789                             | out-of-range
          money             | 922337203685477.5808                  | out-of-range
          smallmoney        | 214748.3648                           | out-of-range
          money             | 0.00001                               | too-precise
          varchar(5)        | Ω                                     | not-encodable
          varchar(max)      | Łódź                                  | not-encodable
          varchar(2)        | abé                                   | too-long
          nvarchar(1)       | 👩                                    | too-long
          datetime          | 2024-12-31 23:59:59.999               | too-precise
          datetime          | 1752-12-31                            | out-of-range
          smalldatetime     | 2024-01-01 10:00:30                   | too-precise
          datetime2(0)      | 2024-01-01 10:00:00.5                 | too-precise
          datetimeoffset    | 2024-01-01 10:00:00+15:00             | out-of-range
          uniqueidentifier  | 123e4567-e89b-12d3-a456-426614174000x | not-a-uuid
          varbinary(9)      | ff                                    | binary-column
          """)
  void whatWouldBeWrappedRoundedOrTurnedIntoAQuestionMarkIsNeverSent(
      String type, String value, String code) {
    catalog.table("t", "v " + type);
    sink("name: t");
    assertThat(feed.rejects("v\n" + value + "\n").problems()).containsExactly("2 v " + code);
    assertThat(statements()).noneMatch(sql -> sql.startsWith("INSERT BULK"));
  }

  @Test
  void aDeliveryRejectedAfterItsBulkCopyIsRolledBackBeforeAnyCommit() {
    catalog.table("t", "a int");
    sink("name: t");
    feed.rejects("a\n" + "1\n".repeat(100_000) + "x\n");
    assertThat(outlineFrom(LEDGER_INSERT))
        .contains("INSERT BULK [#flatbed_0_0_rows]")
        .filteredOn(sql -> sql.contains("TRAN"))
        .first()
        .isEqualTo(ROLLBACK);
  }

  @Test
  void anErrorBehindEarlierResultsIsNotLost() {
    catalog.table("t", "a int");
    server.on(
        "EXEC dbo.late",
        Reply.changed(1)
            .then(Reply.row("noise"))
            .then(Reply.changed(2))
            .then(Reply.error(50001, "month is closed")));
    sink("name: t, after: 'EXEC dbo.late ${file.name}'");
    assertThat(feed.rejects("a\n1\n").messages()).isEqualTo("month is closed");
    assertThat(sent("EXEC dbo.late").values()).containsExactly("a.csv");
    assertThat(outlineFrom(LEDGER_INSERT)).doesNotContain(COMMIT);
  }

  @Test
  void aTransactionThatAProcedureRolledBackIsNotReportedAsLoaded() {
    catalog.table("t", "a int");
    server.on("^UPDATE .*flatbed_deliveries", Reply.changed(0));
    sink("name: t, after: EXEC dbo.quietly_rolls_back");
    assertThat(feed.fails("a\n1\n").messages()).contains("the transaction has ended early");
  }

  @Test
  void aTriggersCountsAreNotTakenForOurs() {
    catalog.table("t", "a int");
    server.on("^INSERT INTO .dbo.\\..t]", Reply.changed(40).then(Reply.changed(2)));
    sink("name: t");
    assertThat(feed.loads("a\n1\n2\n").tables()).containsExactly("t 2 0 0 0");
  }

  @Test
  void aRowIsFoundEvenWhenItsTriggerRollsEverythingBack() {
    catalog.table("t", "a int");
    server.on(
        "^INSERT INTO .dbo.\\..t]",
        request -> {
          Matcher range = Pattern.compile("s.n >= (\\d+) AND s.n < (\\d+)").matcher(request.sql());
          boolean hasThirdRow =
              !range.find()
                  || (Integer.parseInt(range.group(1)) <= 2
                      && Integer.parseInt(range.group(2)) > 2);
          return hasThirdRow ? Reply.error(50000, "no threes") : Reply.changed(rowsIn(request));
        });
    server.on("XACT_STATE", Reply.row(0, 0));
    server.on("^SELECT s.n, s.last_n .* s.n = 2", Reply.row(2, 2));
    sink("name: t, before: EXEC dbo.first now");
    Delivered result = feed.rejects("a\n1\n2\n3\n4\n");
    assertThat(result.problems()).containsExactly("4 refused");
    assertThat(result.messages()).endsWith("no threes");
    assertThat(outlineFrom("SET XACT_ABORT OFF"))
        .doesNotContain(COMMIT)
        .containsSubsequence(ROLLBACK, "EXEC dbo.first now", "INSERT INTO [dbo].[t]");
  }

  @Test
  void aConnectionLostInTheCommitIsSettledByTheLedger() {
    catalog.table("t", "a int");
    server.on(
        "COMMIT TRAN",
        request ->
            statements().get(statements().size() - 2).startsWith("UPDATE")
                ? Reply.HANG_UP
                : Reply.NOTHING);
    server.on(
        "INSERT INTO .*VALUES \\(\\s*@P0\\s*, 0,",
        Reply.error(2627, "Violation of PRIMARY KEY constraint"));
    server.on("SELECT state", Reply.row("committed"));
    sink("name: t");
    assertThat(feed.loads("a\n1\n").outcome()).isEqualTo("loaded");
    assertThat(statements()).anyMatch(sql -> sql.startsWith("SELECT state"));
  }

  @Test
  void encryptionIsOnUnlessTheUrlTurnsItOff() {
    feed.put(
        "connections.yaml", "default: {url: '" + server.url().replace(";encrypt=false", "") + "'}");
    sink("name: t");
    assertThat(feed.fails("a\n1\n").messages())
        .contains("cannot connect", "encrypt")
        .doesNotContain("unused");
    assertThat(server.requests()).isEmpty();
  }
}
