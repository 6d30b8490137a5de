package io.flatbed.plugin.database.table;

import io.flatbed.api.Context;
import io.flatbed.api.Environment;
import io.flatbed.api.Inspectable;
import io.flatbed.api.Option;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Step;
import io.flatbed.api.commit.Effect;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Placeholders;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.ledger.DatabaseLedger;
import io.flatbed.plugin.database.ledger.LedgerTable;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.session.Inspection;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(
    name = "table",
    doc = "Writes the rows to a table, or to related tables, in the delivery's transaction.")
public record TableSink(
    @Option(value = "The connection to use.", byDefault = "default") Named<Database> connection,
    @Option(form = Option.Form.FLAT) TableOptions table,
    @Option(
            "With mode replace, or missing: only rows that share these columns' values with the"
                + " delivery go.")
        List<String> scope,
    @Option(
            "With mode upsert, update or history: what becomes of the rows whose key the delivery"
                + " lacks.")
        @Nullable MissingOptions missing,
    @Option("With mode history: how versions are kept.") @Nullable HistoryOptions history,
    @Option(
            value =
                "If the table is missing: true to make it from the columns, or a .sql file or SQL"
                    + " to run.",
            byDefault = "false")
        Creation create,
    @Option("SQL to run in the transaction before the table is written.") List<Template> before,
    @Option("SQL to run in the transaction after the table is written.") List<Template> after)
    implements Sink, Inspectable {

  /** The missing tables that the sinks which have been inspected so far will make. */
  private static final class DueTables {
    private final Set<TableName> names = new HashSet<>();
    private boolean byScript;
  }

  public TableSink {
    table.check(Mode.APPEND, false);
    Mode mode = table.modeUnder(Mode.APPEND);
    if (!scope.isEmpty() && mode != Mode.REPLACE && missing == null) {
      throw new IllegalArgumentException("scope goes with mode: replace, or with missing");
    }
    if (missing != null && !Set.of(Mode.UPSERT, Mode.UPDATE, Mode.HISTORY).contains(mode)) {
      throw new IllegalArgumentException("missing goes with mode upsert, update or history");
    }
    if (history != null && mode != Mode.HISTORY) {
      throw new IllegalArgumentException("history goes with mode: history");
    }
    history = history == null && mode == Mode.HISTORY ? HistoryOptions.USUAL : history;
    if (create.fromColumns() && !table.children().isEmpty()) {
      throw new IllegalArgumentException(
          "create: true makes one table; for related tables, give create a .sql file");
    }
    before.forEach(Sql::requireBindable);
    after.forEach(Sql::requireBindable);
  }

  @Override
  public List<Effect> effects() {
    return Stream.concat(
            table.modes(Mode.APPEND).map(mode -> mode.strategy().effect()),
            Stream.ofNullable(missing).map(any -> TableEffect.Kind.PRUNES))
        .distinct()
        .<Effect>map(kind -> new TableEffect(connection.name(), table.name().toString(), kind))
        .toList();
  }

  /** The rows of one parent could otherwise lie in two openings, and never be compared. */
  @Override
  public boolean canReopen() {
    return table.children().isEmpty();
  }

  @Override
  public Optional<LedgerAddress> ledger() {
    return Optional.of(new LedgerAddress(DatabaseLedger.NAME, connection.name()));
  }

  @Override
  public List<String> inspect(Environment environment) throws IOException {
    DueTables due =
        environment.runScope().share(connection.name(), DueTables.class, DueTables::new);
    return Inspection.of(
        connection,
        environment,
        (session, found) -> {
          boolean isMissing = session.describe(table.name()).isEmpty();
          if (isMissing && (create.fromColumns() || create.script() != null)) {
            due.byScript |= create.script() != null;
            due.names.add(table.name());
            found.add("the table " + table.name() + " is missing; the first delivery makes it");
          } else if (isMissing && (due.byScript || due.names.contains(table.name()))) {
            found.add(
                "the table " + table.name() + " is missing; an earlier sink's create must make it");
          } else {
            inspect(table, scope, session, found);
          }
          if (connection.settings().url() != null && LedgerTable.find(session).isEmpty()) {
            found.add(
                "the ledger is missing; the first delivery makes it, or a DBA can, and grant"
                    + " SELECT, INSERT and UPDATE on it:\n"
                    + String.join(";\n", LedgerTable.definition(session.dialect()))
                    + ";");
          }
        });
  }

  @Override
  public void inspect(Schema input, Context context) throws IOException {
    Pool.of(connection, context)
        .run("being checked", session -> new TableFit(this, session, context).require(input));
  }

  private static void inspect(
      TableOptions options, List<String> scope, Session session, List<String> found)
      throws SQLException {
    Table described = session.require(options.name());
    Stream.of(options.key(), scope, options.columns().keySet())
        .flatMap(Collection::stream)
        .forEach(described::column);
    found.add("the table " + options.name() + " has " + described.columns().size() + " columns");
    for (TableOptions child : options.children()) {
      inspect(child, List.of(), session, found);
    }
  }

  @Override
  public void setUp(Context context) throws IOException {

    if (create.script() != null) {
      // On a session of its own, whatever the script sets cannot reach the delivery.
      try (Session own = Pool.of(connection, context).open()) {
        new TableMaker(this, own, context).runScriptIfMissing(create.script());
      }
    }
  }

  @Override
  public SinkWriter open(Schema input, Context context) throws IOException {
    if (deletesBeforeEveryDelivery()
        && !context.placeholders().value(Placeholders.CORRECTS).isEmpty()) {
      throw new RejectedException(
          "would-replace",
          "corrections would run the SQL that deletes from "
              + table.name()
              + ", which holds the rows that loaded",
          "have before delete only where ${corrects} is null");
    }
    if (deletesBeforeEveryDelivery() && context.lacksInputs()) {
      throw new RejectedException(
          "appended-before",
          "some of the inputs were appended before, and the SQL that deletes from "
              + table.name()
              + " would lose their rows; ask whoever runs this feed",
          "use mode: replace, or run with --force");
    }
    DeliveryTransaction transaction = DeliveryTransaction.of(connection, context);
    Session session = transaction.session();
    try {
      if (create.fromColumns()) {
        new TableMaker(this, session, context).makeIfMissing(input);
      }
      return transaction.add(
          new TableWriter(
              this, new TargetBinder(session, input, context).bind(this), transaction, context));
    } catch (SQLException e) {
      throw session.failure("preparing " + table.name(), e);
    }
  }

  /** Whether {@code before} deletes from the sink's table, and takes no account of corrections. */
  private boolean deletesBeforeEveryDelivery() {
    Pattern deletes =
        Pattern.compile(
            "(?i)\\b(DELETE(\\s+FROM)?|TRUNCATE(\\s+TABLE)?)\\s+(\\S+\\.)?[\\[\"]?"
                + Pattern.quote(table.name().table().text())
                + "(?!\\w)");
    return before.stream()
        .anyMatch(
            sql ->
                !sql.placeholders().contains(Placeholders.CORRECTS)
                    && deletes.matcher(sql.toString()).find());
  }
}
