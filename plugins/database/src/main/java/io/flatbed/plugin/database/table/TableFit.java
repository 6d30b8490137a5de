package io.flatbed.plugin.database.table;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.session.Session;
import java.sql.SQLException;
import java.util.Optional;

/** Tells {@code flatbed check} whether declared columns fit a sink's tables. */
record TableFit(TableSink sink, Session session, Context context) {
  void require(Schema input) throws SQLException {
    Optional<Table> table = session.describe(sink.table().name());
    if (table.isEmpty()) {
      requireColumns(sink.table(), input);
      return;
    }
    Target top;
    try {
      top = new TargetBinder(session, input, context).bind(sink);
    } catch (RejectedException e) {
      throw new PipelineException(
          e.problems().stream()
              .map(problem -> explain(problem, table.get(), input))
              .collect(joining("\n")));
    }
    Constants.valuesOf(sink, top, context);
  }

  /** A table that is still to be made has whatever it is given. */
  private void requireColumns(TableOptions options, Schema input) {
    options.columns().values().forEach(input::column);
    if (options.columns().isEmpty() && sink.create().fromColumns()) {
      options.key().forEach(input::column);
    }
    options.children().forEach(child -> requireColumns(child, input));
  }

  private String explain(Problem problem, Table table, Schema input) {
    String column = problem.column();
    if (column == null) {
      return problem.message();
    }
    Dialect dialect = session.dialect();
    return column
        + ": "
        + problem.message()
        + (problem.code().equals(TargetBinder.UNKNOWN_COLUMN)
            ? "; to add it, run: ALTER TABLE %s ADD %s %s NULL;"
                .formatted(
                    table.sql(),
                    dialect.quote(dialect.fold(column)),
                    dialect.declare(input.column(column).type(), false))
            : "");
  }
}
