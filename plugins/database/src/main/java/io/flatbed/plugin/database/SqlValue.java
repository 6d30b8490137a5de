package io.flatbed.plugin.database;

import io.flatbed.api.Environment;
import io.flatbed.api.Option;
import io.flatbed.api.Question;
import io.flatbed.api.Step;
import io.flatbed.api.data.Records;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

@Step(
    name = Question.NAME,
    doc = "Each of values is a query that gives one value, or this, to name its connection.")
public record SqlValue(
    @Option("The query. With no row, the value is null.") Template sql,
    @Option(
            value = "The connection to use; by default that of the pipeline's tables.",
            byDefault = "default")
        Named<Database> connection)
    implements Question {

  public SqlValue {
    Sql.requireBindable(sql);
  }

  /** Whatever the query changes is rolled back. */
  @Override
  public Question.Answer ask(Placeholders placeholders, Environment environment)
      throws IOException {
    List<Question.Answer> answers = new ArrayList<>();
    Pool.of(connection, environment)
        .run(
            "asking for a value",
            session ->
                session.runUsers(
                    Sql.script(sql, placeholders, session.dialect()),
                    rows -> answers.add(only(new ResultRecords(rows, session)))));
    if (answers.size() != 1) {
      throw new PipelineException("the SQL gives " + answers.size() + " results; write one query");
    }
    return answers.get(0);
  }

  private static Question.Answer only(ResultRecords result) {
    if (result.schema().columns().size() != 1) {
      throw new PipelineException("the query gives several columns; give each a value of its own");
    }
    Records rows = result.next();
    if (rows != null && rows.size() > 1) {
      throw new PipelineException(
          "the query gives several rows; narrow it to one, or use an aggregate");
    }
    return new Question.Answer(
        result.schema().columns().get(0).type(),
        rows == null ? null : rows.columns().get(0).text(0));
  }
}
