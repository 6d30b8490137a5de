package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.dist.support.Said;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' SQL must change neither the session's settings nor its transaction. */
class UsersSqlIT extends DatabaseTest {
  @BeforeEach
  void table() {
    tables("t (id int, qty int)");
    feed.sql("insert into t values (1, 1), (2, 2)");
  }

  private void upsert(String options) {
    feed.pipeline(INBOX, "sinks: [{table: {name: t, mode: upsert, key: [id], " + options + "}}]");
  }

  private List<String> rows() {
    return feed.sql("select id, qty from t order by id");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET NOCOUNT ON",
        "SET ROWCOUNT 1",
        "SET XACT_ABORT OFF",
        "USE master",
        "SET IMPLICIT_TRANSACTIONS OFF",
        "BEGIN TRAN; UPDATE t SET qty = 0; COMMIT"
      })
  void sqlServersSettingsAreRestored(String before) {
    assumeTrue(database.isSqlServer());
    upsert("before: '" + before + "'");

    assertThat(feed.loads("id,qty\n1,10\n2,20\n3,30\n4,40\n").tables())
        .containsExactly("t 2 2 0 0");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30", "4,40");
  }

  @Test
  void aCreateScriptLeavesNothingBehindOnTheSession() {
    tables("made");
    String script =
        database.isSqlServer()
            ? "SET NOCOUNT ON; BEGIN TRAN; %s"
            : database.isPostgres()
                ? "%s; set default_transaction_read_only = on"
                : "%s; set autocommit true";
    feed.pipeline(
        INBOX,
        "sinks: [{table: {name: made, mode: upsert, key: [id], create: '"
            + script.formatted(
                "create table made (id int, qty int); insert into made values (1, 1)")
            + "'}}]");

    assertThat(feed.loads("id,qty\n1,10\n").tables()).containsExactly("made 0 1 0 0");
    assertThat(feed.sql("select qty from made")).containsExactly("10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BEGIN TRAN; UPDATE t SET qty = qty",
        "COMMIT",
        "ROLLBACK",
        "ROLLBACK; BEGIN TRAN; BEGIN TRAN"
      })
  void onSqlServerAnUnevenTransactionFailsAndCommitsNothing(String after) {
    assumeTrue(database.isSqlServer());
    upsert("after: '" + after + "'");

    assertThat(feed.fails("id,qty\n1,10\n").messages()).contains("transaction");
    assertThat(rows()).containsExactly("1,1", "2,2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BEGIN; UPDATE t SET qty = qty; END;",
        "select 1; end work",
        "abort",
        "select E'\\''; commit; --'",
        "select 1 /* /* */ ' */; commit; --'"
      })
  void onPostgresNothingCommitsADryRun(String after) {
    assumeTrue(database.isPostgres());
    upsert("after: '" + after.replace("'", "''") + "'");
    feed.put("inbox/a.csv", "id,qty\n1,10\n");

    Said said = feed.cli("run", "--dry-run");

    assertThat(said.exitCode()).isIn(2, 3);
    assertThat(said.all()).contains("transaction");
    assertThat(rows()).containsExactly("1,1", "2,2");
  }

  @Test
  void norDoesAQuerysPrepare() {
    assumeTrue(database.isPostgres() || database.isSqlServer());
    feed.pipeline(
        "source: {query: {sql: select 1 as n, prepare: 'delete from t; commit'}}", TO_FILE);

    feed.run(3, "--dry-run");

    assertThat(rows()).hasSize(2);
  }

  @Test
  void theSqlCommandAndNotifierLeaveNoTransactionOpen() {
    assumeTrue(database.isSqlServer());
    feed.pipeline(
        "source: {query: {sql: select id from t, prepare: 'BEGIN TRAN; BEGIN TRAN; insert into t"
            + " values (3, 3); SET ROWCOUNT 1'}}",
        "sinks: [{csv: out.csv}]",
        "notify: [{sql: {when: loaded, run: 'BEGIN TRAN; BEGIN TRAN; insert into t values (4,"
            + " 4)'}}]");

    assertThat(feed.run(0).get(0).counts()).containsExactly(3, 3, 0, 0);
    feed.sql("BEGIN TRAN; BEGIN TRAN; insert into t values (5, 5)");

    assertThat(rows()).hasSize(5);
  }

  @Test
  void keptIdentitiesMoveTheCounterButNotInADryRunOrARejection() {
    tables("numbered (id int IDENTITY, qty int check (qty < 9))");
    feed.pipeline(INBOX, "sinks: [{table: {name: numbered, keep-identity: true}}]");
    feed.put("inbox/a.csv", "id,qty\n900,1\n");
    feed.run(0, "--dry-run");
    feed.rejects("id,qty\n800,1\n801,10\n");
    feed.loads("id,qty\n50,1\n");
    feed.loads("qty\n2\n");

    int next = Integer.parseInt(feed.sql("select id from numbered where qty = 2").get(0));
    // SQL Server itself moves its counter with each insert, and never back.
    assertThat(next).isBetween(51, database.isSqlServer() ? 1000 : 60);
  }

  @Test
  void movingTheCounterCommitsNothing() {
    tables("numbered (id int IDENTITY, qty int)");
    feed.pipeline(
        INBOX,
        "sinks: [{table: {name: numbered, keep-identity: true, after: 'select 1 / (qty - 1) from"
            + " numbered'}}]");

    feed.fails("id,qty\n50,1\n");

    assertThat(feed.sql("select * from numbered")).isEmpty();
  }
}
