package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.OnDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "{0}", allowZeroInvocations = true)
@MethodSource(OnDatabase.THOSE + "sqlServer")
class UsersTsqlIT extends UsersSqlTest {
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
    upsert("before: '" + before + "'");

    assertThat(feed.loads("id,qty\n1,10\n2,20\n3,30\n4,40\n").tables())
        .containsExactly("t 2 2 0 0");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30", "4,40");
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
    upsert("after: '" + after + "'");

    assertThat(feed.fails("id,qty\n1,10\n").messages()).contains("transaction");
    assertThat(rows()).containsExactly("1,1", "2,2");
  }

  @Test
  void theSqlCommandAndNotifierLeaveNoTransactionOpen() {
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
}
