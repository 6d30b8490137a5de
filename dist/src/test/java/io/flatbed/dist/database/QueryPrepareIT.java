package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.OnDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass(name = "{0}")
@MethodSource(OnDatabase.THOSE + "servers")
class QueryPrepareIT extends UsersSqlTest {
  @Test
  void aQuerysPrepareCommitsNoDryRun() {
    feed.pipeline(
        "source: {query: {sql: select 1 as n, prepare: 'delete from t; commit'}}", TO_FILE);

    feed.run(3, "--dry-run");

    assertThat(rows()).hasSize(2);
  }
}
