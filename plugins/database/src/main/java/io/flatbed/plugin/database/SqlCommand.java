package io.flatbed.plugin.database;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Command;
import io.flatbed.api.Environment;
import io.flatbed.api.Option;
import io.flatbed.api.Printer;
import io.flatbed.api.Step;
import io.flatbed.api.option.Named;
import io.flatbed.plugin.database.jdbc.ResultRecords;
import io.flatbed.plugin.database.jdbc.ScriptFile;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@Step(
    name = "sql",
    doc = "Runs SQL on a pipeline's connection in one transaction, and prints rows as CSV.")
public record SqlCommand(
    @Option(value = "The statements to run.", form = Option.Form.INLINE)
        @Nullable String statements,
    @Option("A file of statements to run.") @Nullable String file,
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection)
    implements Command.OnPipeline {

  public SqlCommand {
    if ((statements == null) == (file == null)) {
      throw new IllegalArgumentException("give either the statements or --file");
    }
  }

  @Override
  public void run(Environment environment, OutputStream out) throws IOException {
    String script =
        statements != null ? statements : ScriptFile.read(Path.of(requireNonNull(file)));
    Printer printer = environment.extension(Printer.class, "csv");
    Pool.of(connection, environment)
        .run(
            "running the statements",
            session -> {
              session.runUsers(
                  session.dialect().split(script).stream().map(Sql::of).toList(),
                  rows -> printer.print(new ResultRecords(rows, session), out));
              session.commitUsers();
            });
  }
}
