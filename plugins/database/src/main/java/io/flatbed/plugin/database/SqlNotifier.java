package io.flatbed.plugin.database;

import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Notifier;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.report.Report;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.util.List;

@Step(name = "sql", doc = "Runs SQL after a delivery, in a transaction of its own.")
public record SqlNotifier(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option(
            value = "The statements, which may run more than once for a delivery.",
            form = Option.Form.SHORTHAND)
        List<Template> run)
    implements Notifier.OnDatabase, Inspectable {

  public SqlNotifier {
    if (run.isEmpty()) {
      throw new IllegalArgumentException("needs the option run");
    }
    run.forEach(Sql::requireBindable);
  }

  @Override
  public void send(Report report, Placeholders placeholders, Environment environment)
      throws IOException {
    Pool.of(connection, environment)
        .run(
            "notifying",
            session -> {
              session.runUsers(Sql.scripts(run, placeholders, session.dialect()));
              session.commitUsers();
            });
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    return Inspection.of(connection, environment, (session, found) -> {});
  }
}
