package io.flatbed.plugin.database.spi.session;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.flatbed.api.Environment;
import io.flatbed.api.option.Named;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.spi.Database;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Fault;
import io.flatbed.plugin.database.spi.ManagedSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections to one database, which stay open until the run ends. */
public final class Pool implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
  private static final int MOST_CONNECTIONS = 32;
  private static final Duration BUSY_PAUSE = Duration.ofMillis(100);

  private final Named<Database> database;
  private final Dialect dialect;
  private final HikariConfig config;
  private final Duration patience;
  private @Nullable HikariDataSource connections;
  private int borrowed;

  private Pool(Named<Database> database, Environment environment) throws IOException {
    this.database = database;
    Database settings = database.settings();
    dialect = environment.extension(Dialect.class, settings.dialect());
    config = new HikariConfig();
    Duration login;
    try {
      config.setDataSource(dialect.dataSource(settings, environment));
      login = dialect.loginTimeout(settings);
    } catch (SQLException | IllegalArgumentException e) {
      throw badUrl(database);
    }
    config.setPoolName("flatbed-" + database.name());
    config.setMinimumIdle(1);
    config.setMaximumPoolSize(MOST_CONNECTIONS);
    // HikariCP makes this the driver's login timeout, whatever the URL says.
    config.setConnectionTimeout(Math.min(login.toMillis(), settings.timeout().toMillis()));
    config.setConnectionInitSql(dialect.sessionSetUp(settings));
    patience =
        login.compareTo(Database.LOGIN_TIMEOUT) > 0 && login.compareTo(settings.lockTimeout()) > 0
            ? login
            : settings.lockTimeout();
  }

  /** The run's pool for a connection. */
  public static Pool of(Named<Database> database, Environment environment) throws IOException {
    return environment
        .runScope()
        .share(database.name(), Pool.class, () -> new Pool(database, environment));
  }

  /** The driver's own message would repeat the URL, and with it the password. */
  public static PipelineException badUrl(Named<Database> database) {
    return new PipelineException(
        "the url of connection "
            + database.name()
            + " is not one that the "
            + database.settings().dialect()
            + " driver takes; check its form");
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
  public synchronized Session open() {
    try {
      HikariDataSource pool = connections == null ? connect() : connections;
      connections = pool;
      Connection connection = pool.getConnection();
      connection.setAutoCommit(false);
      borrowed++;
      return new Session(database, dialect, connection, reusable -> takeBack(connection, reusable));
    } catch (SQLException e) {
      throw cannotConnect(e.getCause() instanceof SQLException cause ? cause : e);
    }
  }

  private HikariDataSource connect() {

    RetryPolicy<HikariDataSource> whileBusy =
        RetryPolicy.<HikariDataSource>builder()
            .handleIf(
                error ->
                    error.getCause() instanceof SQLException cause
                        && dialect.fault(cause) == Fault.BUSY)
            .withDelay(BUSY_PAUSE)
            .withMaxDuration(patience)
            .withMaxRetries(-1)
            .build();
    try {
      return Failsafe.with(whileBusy).get(() -> new HikariDataSource(config));
    } catch (HikariPool.PoolInitializationException e) {
      throw cannotConnect(e.getCause() instanceof SQLException cause ? cause : new SQLException(e));
    }
  }

  private synchronized void takeBack(Connection connection, boolean reusable) {
    borrowed--;
    try {
      if (reusable) {
        connection.close();
      } else if (connections != null) {
        connections.evictConnection(connection);
      }
      if (borrowed == 0
          && config.getDataSource() instanceof ManagedSource source
          && source.isDueForClosing()) {
        close();
      }
    } catch (SQLException | IOException e) {
      LOG.debug("{}: a connection could not be put back", database.name(), e);
    }
  }

  private FailedException cannotConnect(SQLException error) {
    return new FailedException(
        "cannot connect to " + database.name() + ": " + dialect.message(error), error);
  }

  /** Closes every connection. The next {@link #open} connects anew. */
  @Override
  public synchronized void close() throws IOException {
    if (connections != null) {
      connections.close();
      connections = null;
    }
    if (config.getDataSource() instanceof ManagedSource source) {
      source.close();
    }
  }
}
