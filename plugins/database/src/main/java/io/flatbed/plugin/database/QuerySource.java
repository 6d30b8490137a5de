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
import io.flatbed.api.problem.NothingToDeliverException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.jdbc.PipelineTurn;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.jdbc.Spool;
import io.flatbed.plugin.database.since.Increment;
import io.flatbed.plugin.database.since.IncrementFinder;
import io.flatbed.plugin.database.since.SinceOptions;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        List<Template> prepare,
    @Option(form = Option.Form.FLAT) SinceOptions increments,
    @Option(value = "Whether no rows make a delivery of none, or no delivery.", byDefault = "write")
        Empty empty,
    @Option(
            "Fewer rows reject the delivery: by default 0, or 1 for a sink that replaces or has"
                + " missing.")
        @Nullable Long minRows)
    implements Source, Inspectable {
  /** What a query with no rows comes to. */
  public enum Empty {
    WRITE,
    SKIP
  }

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
    Spool rows =
        increments.since() == null
            ? context.deliveryScope().share(this, Spool.class, () -> fetchAll(context))
            : increment(context).rows();
    if (rows.size() == 0 && empty == Empty.SKIP) {
      throw new NothingToDeliverException();
    }
    if (increments.since() != null) {
      increment(context).enlist(context);
    }
    return rows.open();
  }

  @Override
  public Optional<Long> leastRecords() {
    return Optional.ofNullable(minRows);
  }

  @Override
  public boolean isIncremental() {
    return increments.since() != null;
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(connection, environment, (session, found) -> {});
  }

  @Override
  public Optional<Set<String>> defines() {
    return Optional.of(Set.of());
  }

  private Spool fetchAll(Context context) throws IOException {
    takeTurn(context);
    return fetch((text, dialect) -> text, List.of(), context);
  }

  private Increment increment(Context context) throws IOException {
    return context
        .deliveryScope()
        .share(
            this,
            Increment.class,
            () -> {
              takeTurn(context);
              return new IncrementFinder(
                      increments,
                      connection,
                      (form, further) -> fetch(form, further, context),
                      context)
                  .find(sql);
            });
  }

  private void takeTurn(Context context) throws IOException {
    if (!context.isDryRun()) {
      PipelineTurn.take(connection, context);
    }
  }

  /** Runs the script, with its last statement in another form. */
  private Spool fetch(
      BiFunction<String, Dialect, String> form, List<String> further, Context context)
      throws IOException {
    List<Spool> results = new ArrayList<>();
    Pool.of(connection, context)
        .run(
            "running the query",
            session -> {
              runPrepare(session, context);
              List<Sql> statements =
                  new ArrayList<>(Sql.script(sql, context.placeholders(), session.dialect()));
              if (!statements.isEmpty()) {
                Sql last = statements.remove(statements.size() - 1);
                statements.add(
                    new Sql(
                        form.apply(last.text(), session.dialect()),
                        Stream.concat(last.parameters().stream(), further.stream()).toList()));
              }
              session.runUsers(
                  statements,
                  rows ->
                      results.add(
                          Spool.write(new ResultRecords(rows, session), context.scratchFile())));
            });
    if (results.size() != 1) {
      throw new PipelineException("sql must give one result, and gives " + results.size());
    }
    return results.get(0);
  }

  /** It commits once for a delivery. In a dry run each query needs it anew. */
  private void runPrepare(Session session, Context context) throws SQLException, IOException {
    List<Sql> first = Sql.scripts(prepare, context.placeholders(), session.dialect());
    if (context.isDryRun()) {
      session.runUsersInside(first);
    } else if (!context
        .deliveryScope()
        .share(this, AtomicBoolean.class, AtomicBoolean::new)
        .getAndSet(true)) {
      session.runUsers(first);
      session.commitUsers();
    }
  }
}
