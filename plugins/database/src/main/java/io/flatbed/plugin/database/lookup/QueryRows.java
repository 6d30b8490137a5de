package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows of a lookup's {@code query}. */
record QueryRows(Template query, LookupSession lookupSession, Context context)
    implements ReferenceRows {
  @Override
  public String name() {
    return "the rows of the query";
  }

  /** In the delivery's transaction it is to see what the earlier parts write. */
  @Override
  public boolean mustWait() {
    return lookupSession.transaction().isPresent() || context.isDryRun();
  }

  @Override
  public void read(Reading reading) throws IOException {
    int results =
        lookupSession.call(
            "running the query of a lookup",
            session -> {
              List<Sql> statements = Sql.script(query, context.placeholders(), session.dialect());
              if (statements.stream().map(Sql::text).anyMatch(session.dialect()::endsTransaction)) {
                throw new PipelineException(
                    "query would commit on this database; give it just a SELECT");
              }
              AtomicInteger seen = new AtomicInteger();
              session.runUsersInside(
                  statements,
                  rows -> {
                    if (seen.getAndIncrement() == 0) {
                      reading.of(new ResultRecords(rows, session));
                    }
                  });
              if (lookupSession.transaction().isEmpty()) {
                session.connection().rollback();
              }
              return seen.get();
            });
    if (results != 1) {
      throw new PipelineException("query must give one result, and gives " + results);
    }
  }
}
