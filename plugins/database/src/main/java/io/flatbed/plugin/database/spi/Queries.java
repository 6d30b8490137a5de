package io.flatbed.plugin.database.spi;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Small queries, such as those of a catalogue. */
public final class Queries {
  /** How many rows of a result to hold at a time. */
  public static final int FETCH_ROWS = 1000;

  /** Makes something of the current row. */
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  private Queries() {}

  /** Runs a query with text parameters, and holds all its rows. */
  public static <T> List<T> list(
      Connection connection, String sql, List<String> parameters, RowMapper<T> mapper)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 0; index < parameters.size(); index++) {
        statement.setString(index + 1, parameters.get(index));
      }
      // With no fetch size, PostgreSQL would keep the query's tables in use after it is closed.
      statement.setFetchSize(FETCH_ROWS);
      return list(statement.executeQuery(), mapper);
    }
  }

  /** Holds all the rows of a result, and closes it. */
  public static <T> List<T> list(ResultSet rows, RowMapper<T> mapper) throws SQLException {
    try (rows) {
      List<T> mapped = new ArrayList<>();
      while (rows.next()) {
        mapped.add(mapper.map(rows));
      }
      return mapped;
    }
  }
}
