package io.flatbed.plugin.database.table;

import io.flatbed.api.Context;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.jdbc.ScriptFile;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a sink's table if it is missing. This commits, and so comes before the delivery's
 * transaction.
 */
final class TableMaker {
  private final TableSink sink;
  private final TableOptions options;
  private final Named<Database> connection;
  private final Session session;
  private final Dialect dialect;
  private final Context context;

  TableMaker(TableSink sink, Session session, Context context) {
    this.sink = sink;
    this.options = sink.table();
    this.connection = sink.connection();
    this.session = session;
    this.dialect = session.dialect();
    this.context = context;
  }

  void runScriptIfMissing(String script) throws IOException {
    try {
      if (session.describe(options.name()).isPresent()) {
        return;
      }
      if (context.isDryRun()) {
        throw new FailedException(
            "the table "
                + options.name()
                + " is missing, and a dry run could not undo its create script; run that first with"
                + " flatbed sql");
      }
      boolean isFile = script.strip().toLowerCase(Locale.ROOT).endsWith(".sql");
      List<Sql> statements =
          dialect
              .split(isFile ? ScriptFile.read(context.folder().resolve(script.strip())) : script)
              .stream()
              .map(Sql::of)
              .toList();
      session.createIfMissing(
          options.name(),
          () -> {
            session.runUsers(statements);
            session.commitUsers();
          });
    } catch (SQLException e) {
      throw session.failure("running the create script of " + options.name(), e);
    }
  }

  void makeIfMissing(Schema input) throws SQLException, IOException {
    if (session.describe(options.name()).isPresent()) {
      return;
    }
    Map<String, Type> columns = new LinkedHashMap<>();
    if (options.columns().isEmpty()) {
      input.names().forEach(name -> columns.put(name, input.column(name).type()));
    }
    options.columns().forEach((name, from) -> columns.put(name, input.column(from).type()));
    Set<String> keys =
        options.key().stream().map(Names::key).collect(Collectors.toCollection(HashSet::new));
    HistoryOptions history = sink.history();
    if (history != null) {
      Stream.of(history.from(), history.to())
          .forEach(name -> addIfMissing(columns, name, Type.of(Type.Kind.TIMESTAMP)));
      keys.add(Names.key(history.from()));
    }
    if (sink.missing() != null) {
      sink.missing().set().keySet().forEach(name -> addIfMissing(columns, name, Type.TEXT));
    }
    List<String> parts = new ArrayList<>();
    columns.forEach(
        (name, type) ->
            parts.add(
                columnName(name)
                    + " "
                    + dialect.declare(type, keys.contains(Names.key(name)))
                    + " NULL"));
    List<String> key =
        columns.keySet().stream()
            .filter(name -> keys.contains(Names.key(name)))
            .map(this::columnName)
            .toList();
    if (!key.isEmpty()) {
      parts.add("UNIQUE (" + String.join(", ", key) + ")");
    }
    Table made =
        session.createIfMissing(
            options.name(),
            List.of(
                "CREATE TABLE "
                    + dialect.quote(options.name())
                    + " ("
                    + String.join(", ", parts)
                    + ")"));
    if (context.isDryRun()) {
      context.deliveryScope().share(made.sql(), Closeable.class, () -> () -> dropIfEmpty(made));
    }
  }

  private static void addIfMissing(Map<String, Type> columns, String name, Type type) {
    if (columns.keySet().stream().map(Names::key).noneMatch(Names.key(name)::equals)) {
      columns.put(name, type);
    }
  }

  private String columnName(String name) {
    if (!dialect.holdsName(name)) {
      throw new RejectedException(
          List.of(
              Problem.inColumn(
                  name,
                  "bad-name",
                  "is too long or odd for a column's name in this database; rename it")));
    }
    return dialect.quote(dialect.fold(name));
  }

  private void dropIfEmpty(Table table) throws IOException {
    try (Session own = Pool.of(connection, context).open()) {
      if (own.count("SELECT COUNT(*) FROM " + table.sql()) == 0) {
        own.execute("DROP TABLE " + table.sql());
        own.commit();
      }
    } catch (SQLException e) {
      throw new IOException(
          "the table " + options.name() + ", made for the dry run, is still there", e);
    }
  }
}
