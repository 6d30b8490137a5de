package io.flatbed.plugin.database;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Input;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.jdbc.PipelineTurn;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(name = "query", doc = "Reads the rows of a query.")
public record QuerySource(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option(
            value =
                "The query, or a script whose one result is the rows. What it changes is rolled"
                    + " back.",
            form = Option.Form.SHORTHAND)
        Template sql,
    @Option("SQL to run and commit before the query, such as making its table.")
        List<Template> prepare)
    implements Source, Inspectable {

  public QuerySource {
    Sql.requireBindable(sql);
    prepare.forEach(Sql::requireBindable);
  }

  @Override
  public boolean readsFiles() {
    return false;
  }

  /**
   * The rows stream to a scratch file first. Every pass then sees the same rows, and the query
   * never waits for a lock of the delivery's own.
   */
  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    return context.deliveryScope().share(this, Spool.class, () -> fetch(context)).open();
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(connection, environment, (session, found) -> {});
  }

  private Spool fetch(Context context) throws IOException {
    if (!context.isDryRun()) {
      PipelineTurn.take(connection, context);
    }
    List<Spool> results = new ArrayList<>();
    Pool.of(connection, context)
        .run(
            "running the query",
            session -> {
              List<Sql> first = Sql.scripts(prepare, context.placeholders(), session.dialect());
              if (context.isDryRun()) {
                session.runUsersInside(first);
              } else {
                session.runUsers(first);
                session.commitUsers();
              }
              session.runUsers(
                  Sql.script(sql, context.placeholders(), session.dialect()),
                  rows ->
                      results.add(
                          Spool.write(new ResultRecords(rows, session), context.scratchFile())));
            });
    if (results.size() != 1) {
      throw new PipelineException("sql must give one result, and gives " + results.size());
    }
    return results.get(0);
  }

  @Override
  public Optional<Set<String>> defines() {
    return Optional.of(Set.of());
  }
}
