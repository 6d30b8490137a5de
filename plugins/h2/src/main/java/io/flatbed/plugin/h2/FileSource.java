package io.flatbed.plugin.h2;

import io.flatbed.plugin.database.spi.ManagedSource;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import javax.sql.DataSource;
import org.h2.mvstore.MVStoreException;

/**
 * Connections to a {@link DatabaseFile}, which counts this source as one user until it is closed.
 */
final class FileSource implements ManagedSource {
  private final DataSource connections;
  private final DatabaseFile file;
  private boolean entered;

  FileSource(DataSource connections, DatabaseFile file) {
    this.connections = connections;
    this.file = file;
  }

  @Override
  public synchronized Connection getConnection() throws SQLException {
    try {
      if (!entered) {
        file.enter(connections);
        entered = true;
      }
    } catch (IOException | MVStoreException e) {
      throw new SQLException("the database's file cannot be opened: " + e, e);
    }
    return connections.getConnection();
  }

  @Override
  public boolean isDueForClosing() throws IOException {
    return file.hasOutgrownItsSlack();
  }

  @Override
  public synchronized void close() throws IOException {
    if (entered) {
      entered = false;
      file.leave();
    }
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException("the login is the connection's own");
  }

  @Override
  public PrintWriter getLogWriter() throws SQLException {
    return connections.getLogWriter();
  }

  @Override
  public void setLogWriter(PrintWriter out) throws SQLException {
    connections.setLogWriter(out);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return connections.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    connections.setLoginTimeout(seconds);
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return connections.getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return connections.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return connections.isWrapperFor(type);
  }
}
