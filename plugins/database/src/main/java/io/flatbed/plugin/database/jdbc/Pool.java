package io.flatbed.plugin.database.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.flatbed.api.Environment;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Fault;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The connections to one database, which stay open until the run ends. */
public final class Pool implements AutoCloseable {
  private static final int MOST_CONNECTIONS = 32;
  private static final long BUSY_PAUSE_MILLIS = 100;

  private final String name;
  private final Dialect dialect;
  private final HikariDataSource connections;

  private Pool(String name, Dialect dialect, HikariDataSource connections) {
    this.name = name;
    this.dialect = dialect;
    this.connections = connections;
  }

  /** The run's pool for a connection. */
  public static Pool of(Named<Database> database, Environment environment) throws IOException {
    return environment
        .runScope()
        .share(database.name(), Pool.class, () -> connect(database, environment));
  }

  private static Pool connect(Named<Database> database, Environment environment)
      throws IOException {
    Dialect dialect = environment.extension(Dialect.class, database.settings().dialect());
    HikariConfig config = new HikariConfig();
    try {
      config.setDataSource(dialect.dataSource(database.settings(), environment));
    } catch (SQLException | IllegalArgumentException e) {
      // The driver's message would repeat the URL, and with it the password.
      throw new PipelineException(
          "the url of connection "
              + database.name()
              + " is not one that the "
              + database.settings().dialect()
              + " driver takes; check its form");
    }
    config.setPoolName("flatbed-" + database.name());
    config.setMinimumIdle(1);
    config.setMaximumPoolSize(MOST_CONNECTIONS);
    config.setConnectionTimeout(
        Math.min(Database.LOGIN_TIMEOUT.toMillis(), database.settings().timeout().toMillis()));
    config.setConnectionInitSql(dialect.sessionSetUp(database.settings()));
    Instant deadline = Instant.now().plus(database.settings().lockTimeout());
    while (true) {
      try {
        return new Pool(database.name(), dialect, new HikariDataSource(config));
      } catch (HikariPool.PoolInitializationException e) {
        SQLException cause = e.getCause() instanceof SQLException sql ? sql : new SQLException(e);
        if (dialect.fault(cause) != Fault.BUSY || Instant.now().isAfter(deadline)) {
          throw cannotConnect(database.name(), dialect, cause);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(BUSY_PAUSE_MILLIS));
      }
    }
  }

  /** Some work on a session. */
  public interface Work<R> {
    R on(Session session) throws SQLException, IOException;
  }

  /** Some work on a session that gives nothing. */
  public interface Action {
    void on(Session session) throws SQLException, IOException;
  }

  /**
   * Does some work on a session of its own.
   *
   * @param doing what a failure says was being done, such as "running the query"
   */
  public <R> R call(String doing, Work<R> work) throws IOException {
    try (Session session = open()) {
      try {
        return work.on(session);
      } catch (SQLException e) {
        throw session.failure(doing, e);
      }
    }
  }

  /** Like {@link #call}. */
  public void run(String doing, Action action) throws IOException {
    call(
        doing,
        session -> {
          action.on(session);
          return true;
        });
  }

  /** Borrows a connection, which commits nothing unless told to. */
  public Session open() {
    try {
      Connection connection = connections.getConnection();
      Session session =
          new Session(name, dialect, connection, () -> connections.evictConnection(connection));
      session.start();
      return session;
    } catch (SQLException e) {
      throw cannotConnect(name, dialect, e.getCause() instanceof SQLException cause ? cause : e);
    }
  }

  private static FailedException cannotConnect(String name, Dialect dialect, SQLException error) {
    return new FailedException("cannot connect to " + name + ": " + dialect.message(error), error);
  }

  @Override
  public void close() {
    connections.close();
  }
}
