package io.flatbed.plugin.database.jdbc;

import io.flatbed.api.data.Cells;
import io.flatbed.api.problem.FailedException;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One borrowed connection. Closing it always rolls back, which the pool alone would not do. */
public final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  /** Reads a whole result. */
  public interface ResultReader {
    void read(ResultSet rows) throws SQLException, IOException;
  }

  /** Takes a connection back, and closes it for good unless it is reusable. */
  interface Lender {
    void takeBack(boolean reusable);
  }

  private record Loading(BulkLoad from, Trip trip) {}

  private final String name;
  private final Dialect dialect;
  private final Connection connection;
  private final Lender lender;
  private final List<String> workTables = new ArrayList<>();
  private @Nullable Loading loading;
  private boolean tainted;
  private boolean closed;

  Session(String name, Dialect dialect, Connection connection, Lender lender) {
    this.name = name;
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

  /** Runs a statement, and gives the number of rows that it changed. */
  public long execute(String sql) throws SQLException {
    try {
      return run(Sql.of(sql), Session::drain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void executeAll(List<String> statements) throws SQLException {
    for (String statement : statements) {
      execute(statement);
    }
  }

  /**
   * Runs a user's statements. They may leave settings behind, so nobody gets the connection next.
   */
  public void runUsers(List<Sql> statements, ResultReader results)
      throws SQLException, IOException {
    for (Sql statement : statements) {
      taint();
      run(statement, results);
    }
  }

  /** Like {@link #runUsers(List, ResultReader)}, passing over their results. */
  public void runUsers(List<Sql> statements) throws SQLException, IOException {
    runUsers(statements, Session::drain);
  }

  /**
   * Runs a statement and reads every result, since SQL Server reports a later error only then.
   * Gives the last count of changed rows, which comes after those of any triggers.
   */
  public long run(Sql sql, ResultReader results) throws SQLException, IOException {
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
      long changed = 0;
      for (;
          hasRows || statement.getLargeUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          results.read(statement.getResultSet());
        } else {
          changed = statement.getLargeUpdateCount();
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
    Optional<Table> found = describe(table);
    if (found.isPresent()) {
      return found.get();
    }
    try {
      executeAll(statements);
      commit();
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
    if (loading == null || isLoadingOtherThan(from) || !loading.trip().offer(batch)) {
      awaitLoad();
      Trip.Load send = batches -> dialect.load(connection, from.table(), from.columns(), batches);
      loading = new Loading(from, Trip.start(batch, send));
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
        running.trip().finish();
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
