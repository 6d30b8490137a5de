package io.flatbed.dist.database;

import io.flatbed.dist.support.OnDatabase;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Users' SQL must change neither the session's settings nor its transaction. */
abstract class UsersSqlTest extends OnDatabase {
  @BeforeEach
  void table() {
    tables("t (id int, qty int)");
    feed.sql("insert into t values (1, 1), (2, 2)");
  }

  final void upsert(String options) {
    feed.pipeline(INBOX, "sinks: [{table: {name: t, mode: upsert, key: [id], " + options + "}}]");
  }

  final List<String> rows() {
    return feed.sql("select id, qty from t order by id");
  }
}
