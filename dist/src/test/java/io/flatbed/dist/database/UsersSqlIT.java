package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.OnDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass(name = "{0}")
@MethodSource(OnDatabase.THOSE + "all")
class UsersSqlIT extends UsersSqlTest {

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
