package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.OnDatabase;
import io.flatbed.dist.support.Said;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "{0}")
@MethodSource(OnDatabase.THOSE + "postgres")
class UsersPostgresSqlIT extends UsersSqlTest {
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
    upsert("after: '" + after.replace("'", "''") + "'");
    feed.put("inbox/a.csv", "id,qty\n1,10\n");

    Said said = feed.cli("run", "--dry-run");

    assertThat(said.exitCode()).isIn(2, 3);
    assertThat(said.all()).contains("transaction");
    assertThat(rows()).containsExactly("1,1", "2,2");
  }
}
