package io.flatbed.plugin.database.spi.session;

import io.flatbed.api.data.Cells;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.FailedException;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableName;
import io.flatbed.plugin.database.spi.WorkTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One borrowed connection. Closing it always rolls back, which the pool alone would not do. */
public final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  /** A longer statement could meet the server's timeout, and would report its errors late. */
  private static final Duration LONGEST_LOAD = Duration.ofMillis(500);

  /** Reads a whole result. */
  public interface ResultReader {
    void read(ResultSet rows) throws SQLException, IOException;
  }

  /** Makes a table. */
  public interface Maker {
    void make() throws SQLException;
  }

  /** Takes a connection back, and closes it for good unless it is reusable. */
  interface Lender {
    void takeBack(boolean reusable);
  }

  private record Loading(BulkLoad from, BulkLoadStream stream) {}

  private final String name;
  private final Database settings;
  private final Dialect dialect;
  private final Connection connection;
  private final Lender lender;
  private final List<String> workTables = new ArrayList<>();
  private @Nullable Loading loading;
  private boolean tainted;
  private boolean closed;

  Session(Named<Database> database, Dialect dialect, Connection connection, Lender lender) {
    name = database.name();
    settings = database.settings();
    this.dialect = dialect;
    this.connection = connection;
    this.lender = lender;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** The connection, once no load is using it. */
  public Connection connection() throws SQLException {
    awaitLoad();
    return connection;
  }

  /** Runs a statement, and gives the number of rows that it changed if the database tells that. */
  public OptionalLong execute(String sql) throws SQLException {
    try {
      return run(Sql.of(sql), Session::drain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Runs a statement that changes rows, and gives their number. No count is not the same as none.
   */
  public long change(String sql) throws SQLException {
    return execute(sql).orElseThrow(Session::noCount);
  }

  /** The error for a statement whose count is needed, and missing. */
  public static SQLException noCount() {
    return new SQLException(
        "the database did not say how many rows a statement changed; NOCOUNT must be off");
  }

  /** The one number that a query gives. */
  public long count(String query) throws SQLException {
    return Queries.list(connection(), query, List.of(), row -> row.getLong(1)).get(0);
  }

  public void executeAll(List<String> statements) throws SQLException {
    for (String statement : statements) {
      execute(statement);
    }
  }

  /**
   * Runs a user's statements, and restores the settings that Flatbed relies on. They may leave
   * others behind, so nobody gets the connection next.
   */
  public void runUsers(List<Sql> statements, ResultReader results)
      throws SQLException, IOException {
    if (statements.isEmpty()) {
      return;
    }
    taint();
    String database = connection().getCatalog();
    for (Sql statement : statements) {
      run(statement, results);
    }
    executeAll(dialect.restoreSettings(settings));
    if (!Objects.equals(database, connection.getCatalog())) {
      connection.setCatalog(database);
    }
  }

  /** Like {@link #runUsers(List, ResultReader)}, passing over their results. */
  public void runUsers(List<Sql> statements) throws SQLException {
    try {
      runUsers(statements, Session::drain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Like {@link #runUsers(List)}, for statements that must leave the transaction as they find it.
   */
  public void runUsersInside(List<Sql> statements) throws SQLException {
    try {
      runUsersInside(statements, Session::drain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Like {@link #runUsersInside(List)}, reading their results. */
  public void runUsersInside(List<Sql> statements, ResultReader results)
      throws SQLException, IOException {
    if (statements.isEmpty()) {
      return;
    }
    executeAll(dialect.guardTransaction());
    runUsers(statements, results);
    try {
      executeAll(dialect.unguardTransaction());
    } catch (SQLException e) {
      throw new SQLException(
          "the SQL has ended the transaction or left one of its own open; give each BEGIN its"
              + " COMMIT, raise an error in place of ROLLBACK, and check the tables if it did"
              + " commit",
          e);
    }
    dialect.requireOneTransaction(connection);
  }

  /** Commits what a user's statements did, in however many transactions they have left open. */
  public void commitUsers() throws SQLException {
    executeAll(dialect.commitInnerTransactions());
    commit();
  }

  /**
   * Runs a statement and reads every result, since SQL Server reports a later error only then.
   * Gives the last count of changed rows, which comes after those of any triggers.
   */
  public OptionalLong run(Sql sql, ResultReader results) throws SQLException, IOException {
    awaitLoad();
    LOG.debug("{}: {}", name, sql.text());
    // Only a plain statement keeps the temporary tables that it makes on SQL Server.
    try (Statement statement =
        sql.parameters().isEmpty()
            ? connection.createStatement()
            : connection.prepareStatement(sql.text())) {
      statement.setFetchSize(Queries.FETCH_ROWS);
      for (int index = 0; index < sql.parameters().size(); index++) {
        dialect.bind((PreparedStatement) statement, index + 1, sql.parameters().get(index));
      }
      boolean hasRows =
          sql.parameters().isEmpty()
              ? statement.execute(sql.text())
              : ((PreparedStatement) statement).execute();
      OptionalLong changed = OptionalLong.empty();
      for (;
          hasRows || statement.getLargeUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          results.read(statement.getResultSet());
        } else {
          changed = OptionalLong.of(statement.getLargeUpdateCount());
        }
      }
      return changed;
    }
  }

  public Optional<Table> describe(TableName table) throws SQLException {
    return dialect.describe(connection(), table);
  }

  /** Looks up a table that must be there. */
  public Table require(TableName table) throws SQLException {
    return describe(table)
        .orElseThrow(
            () ->
                new FailedException(
                    "the table "
                        + table
                        + " does not exist, or the login cannot see it; make it or, on a table"
                        + " sink, set create: true"));
  }

  /**
   * Makes a table that is missing, and commits. Another process may do the same at the same time,
   * so only the table's absence afterwards is an error.
   */
  public Table createIfMissing(TableName table, List<String> statements) throws SQLException {
    return createIfMissing(
        table,
        () -> {
          executeAll(statements);
          commit();
        });
  }

  /** Like {@link #createIfMissing(TableName, List)}, with work that commits by itself. */
  public Table createIfMissing(TableName table, Maker maker) throws SQLException {
    Optional<Table> found = describe(table);
    if (found.isPresent()) {
      return found.get();
    }
    try {
      maker.make();
    } catch (SQLException e) {
      connection.rollback();
      return describe(table).orElseThrow(() -> e);
    }
    return describe(table)
        .orElseThrow(
            () -> new SQLException("the table " + table + " was made, but cannot be found"));
  }

  /** Makes a work table, which is dropped when the session closes, and gives its name in SQL. */
  public String create(WorkTable table) throws SQLException {
    executeAll(dialect.create(table));
    workTables.add(dialect.workName(table.name()));
    return dialect.workName(table.name());
  }

  /**
   * Hands a packed batch to a bulk load, so that the database works while the next rows are made
   * ready. Whatever else uses the session next waits for the load, and throws its error.
   */
  void load(BulkLoad from, List<Cells> batch) throws SQLException {
    if (loading == null || isLoadingOtherThan(from) || !loading.stream().offer(batch)) {
      awaitLoad();
      BulkLoadStream.Load send =
          batches -> dialect.load(connection, from.table(), from.columns(), batches);
      loading = new Loading(from, BulkLoadStream.start(batch, send, LONGEST_LOAD));
    }
  }

  boolean isLoadingOtherThan(BulkLoad load) {
    return loading != null && !loading.from().equals(load);
  }

  /** Waits until all rows have been sent. */
  void awaitLoad() throws SQLException {
    Loading running = loading;
    loading = null;
    try {
      if (running != null) {
        running.stream().finish();
      }
    } catch (CompletionException e) {
      // A bulk load that was left half sent would swallow the rollback.
      connection.abort(Runnable::run);
      throw new SQLException("the bulk load broke off: " + e.getCause(), e);
    }
  }

  public void commit() throws SQLException {
    connection().commit();
  }

  /** Commits, and makes sure that the work tables are still this session's own. */
  public void commitWorkTables() throws SQLException {
    String before = workTables.isEmpty() ? "" : dialect.serverSession(connection());
    commit();
    if (!before.isEmpty() && !before.equals(dialect.serverSession(connection))) {
      throw new SQLException("the server's session changed at a commit" + Database.POOLER_HINT);
    }
  }

  /** Keeps the connection from being used again after this session. */
  public void taint() {
    tainted = true;
  }

  /** An error of the surroundings, saying what was being done. */
  public FailedException failure(String doing, SQLException error) {
    taint();
    return new FailedException(
        "connection " + name + " failed while " + doing, dialect.message(error), error);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      try {
        awaitLoad();
      } finally {
        connection.rollback();
      }
      if (!tainted && !workTables.isEmpty()) {
        executeAll(workTables.stream().map(table -> "DROP TABLE " + table).toList());
        commit();
      }
    } catch (SQLException e) {
      LOG.debug("{}: the connection is given up", name, e);
      taint();
    }
    lender.takeBack(!tainted);
  }

  private static void drain(ResultSet rows) throws SQLException {
    while (rows.next()) {
      // Read to the end: an error may hide behind the rows.
    }
  }
}
