package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(name = "lookup", doc = "Adds columns from the one row of a table that matches.")
public record Lookup(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option("The table or view to look in.") TableName table,
    @Option("A SQL condition; only the table's rows that meet it count.") @Nullable Template where,
    @Option("For each of the table's columns to match, the column that it must equal.")
        Map<String, String> match,
    @Option("For each column to add, the table's column to take it from.") Map<String, String> take,
    @Option(value = "Whether a row with no match is bad, or gets nulls.", byDefault = "reject")
        Missing missing)
    implements Transform, Inspectable {

  /** What becomes of a row that matches nothing. */
  public enum Missing {
    REJECT,
    EMPTY
  }

  public Lookup {
    if (match.isEmpty()) {
      throw new IllegalArgumentException("needs match, such as match: {code: country_code}");
    }
    if (where != null) {
      Sql.requireBindable(where);
    }
  }

  @Override
  public Stage bind(Schema input, Context context) throws IOException {
    Pool pool = Pool.of(connection, context);
    Session session = context.passScope().share(new Object(), Session.class, pool::open);
    try {
      return new LookupStage(this, input, new TableProbe(this, session, context), context);
    } catch (SQLException e) {
      throw session.failure("preparing the lookup in " + table, e);
    }
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(
        connection,
        environment,
        (session, found) -> {
          Optional<Table> described = session.describe(table);
          described.ifPresent(
              there ->
                  Stream.concat(match.keySet().stream(), take.values().stream())
                      .forEach(there::column));
          found.add(
              "the table "
                  + table
                  + (described.isPresent()
                      ? " has the columns to look up"
                      : " is missing; unless a sink's create script makes it, the lookup will"
                          + " fail"));
        });
  }
}
