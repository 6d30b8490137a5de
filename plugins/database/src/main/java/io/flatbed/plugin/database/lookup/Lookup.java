package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.database.jdbc.Pool;
import io.flatbed.plugin.database.jdbc.Session;
import io.flatbed.plugin.database.jdbc.Sql;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.TableName;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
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
    implements Transform {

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
}
