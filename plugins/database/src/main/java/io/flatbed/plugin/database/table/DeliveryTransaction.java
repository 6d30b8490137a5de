package io.flatbed.plugin.database.table;

import io.flatbed.api.Context;
import io.flatbed.api.commit.LedgerAddress;
import io.flatbed.api.commit.LedgerEntry;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.option.Named;
import io.flatbed.api.option.Template;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.jdbc.PipelineTurn;
import io.flatbed.plugin.database.ledger.DatabaseLedger;
import io.flatbed.plugin.database.ledger.LedgerTable;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Fault;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.session.Pool;
import io.flatbed.plugin.database.spi.session.Session;
import io.flatbed.plugin.database.spi.session.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one transaction that all table sinks of a pass share, and any lookup that must see their rows
 * or make its own.
 */
public final class DeliveryTransaction implements Transaction.Amendable, AutoCloseable {
  /** Says that a pass has a transaction on a connection. */
  private static final class Begun {
    private boolean so;
  }

  /** What one pass leaves for the next. */
  private static final class Refusal {
    private @Nullable SQLException error;
  }

  private interface Question<T> {
    T of(LedgerTable ledger) throws SQLException;
  }

  private final String connection;
  private final Session session;
  private final Context context;
  private final PassStrategy pass;
  private final List<TableWriter> writers = new ArrayList<>();
  private @Nullable LedgerTable ledger;
  private boolean merging;
  private boolean enlisted;
  private int guests;
  private final List<Pool.Action> lastWork = new ArrayList<>();
  private final Set<String> filledByGuests = new HashSet<>();
  private volatile boolean changedByGuest;

  private DeliveryTransaction(Named<Database> database, Context context) throws IOException {
    this.connection = database.name();
    this.context = context;
    Refusal last = context.deliveryScope().share(connection, Refusal.class, Refusal::new);
    SQLException sought = last.error;
    last.error = null;
    session = Pool.of(database, context).open();
    begun(database, context).so = true;
    pass =
        sought == null
            ? new Load(session, error -> last.error = error)
            : new RefusalSearch(session, context.remarks(), sought);
  }

  public static DeliveryTransaction of(Named<Database> database, Context context)
      throws IOException {
    return context
        .passScope()
        .share(
            database.name(),
            DeliveryTransaction.class,
            () -> new DeliveryTransaction(database, context));
  }

  /** Whether an earlier step or sink of this pass has asked for it. */
  public static boolean exists(Named<Database> database, Context context) throws IOException {
    return begun(database, context).so;
  }

  /** Has some work commit with the delivery, once all its rows are written. */
  public void atTheEnd(Pool.Action work) {
    enlist();
    lastWork.add(work);
  }

  private static Begun begun(Named<Database> database, Context context) throws IOException {
    return context.passScope().share(database.name(), Begun.class, Begun::new);
  }

  /** While rows are on their way, whoever uses it must hold its monitor. */
  public Session session() {
    return session;
  }

  /**
   * Lets a step use the session while rows are on their way, and gives it a name for a work table.
   */
  public String admitGuest() {
    enlist();
    return "flatbed_lookup" + guests++;
  }

  /** Hears that such a step may insert rows in a table. */
  public void noteGuestFills(Table table) {
    filledByGuests.add(table.sql());
  }

  /** Hears that such a step is about to change a table. */
  public void noteGuestsChange() {
    changedByGuest = true;
  }

  TableWriter add(TableWriter writer) {
    Table table = writer.top().table();
    if (writer.replaces()
        && (writersOf(table).stream().anyMatch(earlier -> !earlier.replaces())
            || filledByGuests.contains(table.sql()))) {
      throw new PipelineException(
          "replacing "
              + writer.top().name()
              + " would delete what an earlier sink or lookup has just written there; let this sink"
              + " come first");
    }
    enlist();
    writers.add(writer);
    return writer;
  }

  private void enlist() {
    if (!enlisted) {
      context.enlist(this);
      enlisted = true;
    }
  }

  /** In the order in which they write. */
  List<TableWriter> writers() {
    return writers;
  }

  /** Those whose top table is this one. */
  List<TableWriter> writersOf(Table table) {
    return writers.stream()
        .filter(writer -> writer.top().table().sql().equals(table.sql()))
        .toList();
  }

  PassStrategy pass() {
    return pass;
  }

  @Override
  public LedgerAddress ledger() {
    return new LedgerAddress(DatabaseLedger.NAME, connection);
  }

  @Override
  public List<LedgerEntry> earlier(String table, List<String> heads) {
    return ask(found -> found.earlier(fullName(table), heads), List.of());
  }

  @Override
  public List<LedgerEntry> headless(String table, String file) {
    return ask(found -> found.headless(fullName(table), file), List.of());
  }

  @Override
  public List<String> later(String table, String delivery) {
    return ask(found -> found.later(fullName(table), delivery), List.of());
  }

  @Override
  public boolean add(List<LedgerEntry> entries) {
    return !pass.mayCommit()
        || ask(found -> found.insert(entries.stream().map(this::withFullName).toList()), true);
  }

  /** A dry run makes no ledger, and so may have none to ask. */
  private <T> T ask(Question<T> question, T withoutLedger) {
    writers.forEach(TableWriter::awaitLoad);
    try {
      if (ledger == null) {
        ledger =
            context.isDryRun()
                ? LedgerTable.find(session).orElse(null)
                : LedgerTable.createIfMissing(session);
      }
      return ledger == null ? withoutLedger : question.of(ledger);
    } catch (SQLException e) {
      throw session.failure("using the ledger " + LedgerTable.NAME, e);
    }
  }

  @Override
  public boolean begin(List<LedgerEntry> entries) {
    for (TableWriter writer : writers) {
      if (writer.missing().filter(MissingRows::deletes).isPresent()
          && filledByGuests.contains(writer.top().table().sql())) {
        throw new PipelineException(
            "missing would delete the rows that a lookup creates in "
                + writer.top().name()
                + "; mark them instead, with missing: {set: ...}");
      }
    }
    try {
      // Making the ledger commits, so it is made before anything else is done.
      ask(found -> true, true);
      for (TableWriter writer : writers) {
        writer.start(
            "flatbed_" + writers.indexOf(writer),
            writers.size() == 1 && guests == 0 && pass.mayCommit());
      }
      // Making work tables commits on some databases, so the delivery's transaction starts only
      // now.
      session.commitWorkTables();
      if (entries.get(0).file().isEmpty()) {
        PipelineTurn.holdUntilCommit(session, context);
      }
      return add(entries);
    } catch (SQLException e) {
      throw session.failure("beginning the delivery", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Called before anything is merged. */
  void beginMerging() throws SQLException {
    if (merging) {
      return;
    }
    merging = true;
    for (TableWriter writer : writers) {
      writer.flush();
    }
    pass.beginMerging(!changedByGuest);
  }

  /** Runs a statement that no row can be blamed for, and gives the rows that it changed. */
  long change(String statement) throws SQLException {
    pass.did(() -> session.change(statement));
    return session.change(statement);
  }

  /**
   * Runs statements that change no rows, but that a search must run again if it loses its
   * transaction.
   */
  void executeAll(List<String> statements) throws SQLException {
    pass.did(() -> session.executeAll(statements));
    session.executeAll(statements);
  }

  /** Makes statements of a sink's {@code before} or {@code after}. */
  List<Sql> usersStatements(String option, List<Template> scripts) {
    List<Sql> statements = Sql.scripts(scripts, context.placeholders(), session.dialect());
    for (Sql statement : statements) {
      if (session.dialect().endsTransaction(statement.text())) {
        throw new PipelineException(
            option
                + ": "
                + Problem.quote(statement.text())
                + " would end the delivery's transaction on this database; to empty a table, use"
                + " DELETE or mode: replace");
      }
    }
    return statements;
  }

  /** Runs a sink's {@code before} or {@code after}. */
  void runUsers(String option, List<Sql> statements) {
    PassStrategy.Work work =
        () -> {
          session.runUsersInside(statements);
          if (!statements.isEmpty()) {
            pass.afterUsersSql();
          }
        };
    try {
      work.run();
      pass.did(work);
    } catch (SQLException e) {
      if (session.dialect().fault(e) == Fault.RAISED) {
        // Raised on purpose, the message is meant for the sender.
        throw new RejectedException("raised", session.dialect().message(e));
      }
      throw session.failure("running " + option, e);
    }
  }

  @Override
  public void prepare(long records) {

    try {
      if (pass.mayCommit()) {
        pruneMissing();
      }
      pass.finish();
      for (Pool.Action work : lastWork) {
        work.on(session);
      }
      session.dialect().requireOneTransaction(session.connection());
      if (ledger != null) {
        ledger.count(context.delivery(), records);
      }
    } catch (SQLException e) {
      throw session.failure("ending the delivery", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Later tables go first, since their rows may refer to those of earlier ones. */
  private void pruneMissing() throws SQLException {
    List<TableWriter> pruning =
        writers.stream().filter(writer -> writer.missing().isPresent()).toList();
    Set<String> done = new HashSet<>();
    for (int index = pruning.size() - 1; index >= 0; index--) {
      Table table = pruning.get(index).top().table();
      List<TableWriter> all = writersOf(table);
      if (done.add(table.sql())
          && all.stream().allMatch(writer -> context.isWholeFor(writer.top().name()))) {
        MissingRows.prune(
            all.stream().flatMap(writer -> writer.missing().stream()).toList(), context);
      }
    }
    pruning.forEach(TableWriter::runAfter);
  }

  @Override
  public void commit() {
    try {
      session.commit();
      session.executeAll(session.dialect().afterCommit());
    } catch (SQLException e) {
      throw session.failure("committing", e);
    }
  }

  @Override
  public void close() {
    session.close();
  }

  /** The ledger knows a table by the database's name for it, however a pipeline spells that. */
  private String fullName(String table) {
    return writers.stream()
        .map(TableWriter::top)
        .filter(top -> top.name().equals(table))
        .map(top -> top.table().sql())
        .findFirst()
        .orElse(table);
  }

  private LedgerEntry withFullName(LedgerEntry entry) {
    return new LedgerEntry(
        entry.delivery(),
        entry.pipeline(),
        fullName(entry.table()),
        entry.file(),
        entry.claim(),
        entry.size(),
        entry.digest(),
        entry.head(),
        entry.variant());
  }
}
