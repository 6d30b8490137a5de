package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTypesIT extends DatabaseTest {
  private void sink(String options) {
    feed.pipeline(INBOX, "sinks: [{table: {" + options + "}}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode: append", "mode: upsert, key: [id, seen, flag, big]"})
  void valuesArriveUnchanged(String mode) {
    tables(
        "exact (id int, label varchar(20), big decimal(30,4), ratio float, flag boolean, due date,"
            + " at_time time(3), seen timestamp(6), tag uuid)");
    sink("name: exact, " + mode);
    String rows =
        """
        1,"3"" pipe, a\tb",89440000000000000017.0001,0.1,true,0001-01-01,23:59:59.999,2024-03-10 02:30:00.000005,123e4567-e89b-12d3-a456-426614174000
        2,Ελλάδα 👩,-0.5000,-108.65348718559572,false,9999-12-31,00:00:00,1753-01-01 00:00:01,
        3,C:\\new\\N,,,,,,,
        4,\\.,,,,,,,
        """;
    feed.loads("id,label,big,ratio,flag,due,at_time,seen,tag\n" + rows);
    assertThat(
            feed.sql(
                "select id, label, big, ratio, flag, due, at_time, seen, lower(cast(tag as"
                    + " varchar(36))) from exact order by id"))
        .isEqualTo(rows.lines().toList());
  }

  @Test
  void anInstantKeepsItsMoment() {
    tables("moments (seen timestamp with time zone)");
    sink("name: moments");
    feed.loads("seen\n2024-01-15T10:00:00.005+02:00\n");
    assertThat(
            OffsetDateTime.parse(feed.sql("select seen from moments").get(0).replace(' ', 'T'))
                .toInstant())
        .isEqualTo("2024-01-15T08:00:00.005Z");
  }

  @Test
  void whatTheDatabaseWouldChangeIsABadRow() {
    tables(
        "narrow (sku varchar(3) not null, price decimal(8,2), qty smallint, ratio real, seen"
            + " timestamp(0), tag uuid)");
    sink("name: narrow");
    assertThat(
            feed.rejects(
                    """
                    sku,price,qty,ratio,seen,tag
                    "AB  ",1.005,70000,0.123456789,2024-12-31 23:59:59.9,123e4567-e89b-12d3-a456-426614174000x
                    ,NaN,2.6,1e39,2024-01-01 00:00:00+01:00,
                    """)
                .problems())
        .containsExactly(
            "2 sku too-long",
            "2 price too-precise",
            "2 qty out-of-range",
            "2 ratio too-precise",
            "2 seen too-precise",
            "2 tag not-a-uuid",
            "3 sku required",
            "3 price not-a-number",
            "3 qty too-precise",
            "3 ratio too-precise",
            "3 seen too-precise");
  }

  @Test
  void aColumnWithNoPlaceOrAPlaceWithNoColumnRejectsTheFile() {
    tables("people (id int not null, last_name varchar(20))");
    sink("name: people");
    Delivered result = feed.rejects("Last Nmae\nOak\n");
    assertThat(result.problems()).containsExactly("Last Nmae unknown-column", "id missing-column");
    assertThat(result.messages()).contains("did you mean last_name?");
  }

  @Test
  void anIdentityIsLeftToTheDatabaseUnlessItIsToBeKept() {
    tables("numbered (id int IDENTITY primary key, label varchar(5))");
    sink("name: numbered");
    feed.loads("label\nb\na\n");
    assertThat(feed.rejects("id,label\n7,c\n").messages()).contains("keep-identity");
    sink("name: numbered, keep-identity: true");
    feed.loads("id,label\n7,c\n");
    sink("name: numbered, mode: update, key: [id]");
    feed.loads("id,label\n1,z\n");
    assertThat(feed.sql("select * from numbered order by id")).containsExactly("1,z", "2,a", "7,c");
  }

  @Test
  void aComputedColumnIsLeftToTheDatabase() {
    String computed =
        database.isSqlServer()
            ? "as (n * 2) persisted"
            : "int generated always as (n * 2)" + (database.isPostgres() ? " stored" : "");
    tables("doubled (n int, twice " + computed + ")");
    sink("name: doubled");
    assertThat(feed.rejects("n,twice\n1,2\n").problems()).containsExactly("twice generated-column");
    feed.loads("n\n4\n");
    assertThat(feed.sql("select twice from doubled")).containsExactly("8");
  }

  @Test
  void createMakesATableOfAnyNamesWithTheDeclaredTypes() {
    tables("\"odd table\"");
    feed.pipeline(
        INBOX,
        """
        steps:
          - map-headers: {columns: {order: integer, 'a"b]c); drop table x; --': text, net: "decimal(6,2)", paid: boolean, due: date}}
        sinks:
          - table: {name: "[odd table]", create: true, mode: upsert, key: [order]}
        """);
    feed.loads("order,\"a\"\"b]c); drop table x; --\",net,paid,due\n1,it's,5,Y,5 Mar 2024\n");
    assertThat(feed.sql("select * from \"odd table\""))
        .containsExactly("1,it's,5.00,true,2024-03-05");
  }

  @Test
  void aMissingTableIsAFailureThatNamesTheRemedy() {
    tables("nowhere");
    sink("name: nowhere");
    assertThat(feed.fails("a\n1\n").messages()).contains("create: true");
  }
}
