package io.flatbed.plugin.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.plugin.database.spi.TableColumn;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows for the driver to pull. They go as the five types that it sends without wrapping, rounding
 * or shifting: bigint, bit, float, decimal at its own scale, and nvarchar for all else.
 */
@SuppressWarnings("serial") // The driver's interface is serializable, but it never serializes one.
final class BulkRows implements ISQLServerBulkData {
  private static final Pattern TEXT_LENGTH = Pattern.compile("nvarchar\\((\\d+)\\)");

  private final List<TableColumn> columns;
  private final Iterator<List<Cells>> batches;
  private List<Cells> batch = List.of(Cells.repeat(null, 0));
  private int row;

  BulkRows(List<TableColumn> columns, Iterator<List<Cells>> batches) {
    this.columns = columns;
    this.batches = batches;
  }

  void copyInto(String table, Connection connection) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setCheckConstraints(true);
    options.setFireTriggers(true);
    options.setKeepNulls(true);
    // The driver's own limit of a minute would cut a slow load; the socket's timeout still holds.
    options.setBulkCopyTimeout(0);
    try (SQLServerBulkCopy copy =
        new SQLServerBulkCopy(connection.unwrap(SQLServerConnection.class))) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table);
      for (int column : getColumnOrdinals()) {
        copy.addColumnMapping(column, getColumnName(column));
      }
      copy.writeToServer(this);
    }
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, columns.size())
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public String getColumnName(int column) {
    return columns.get(column - 1).name();
  }

  @Override
  public int getColumnType(int column) {
    return switch (type(column).kind()) {
      case INTEGER -> Types.BIGINT;
      case BOOLEAN -> Types.BIT;
      case FLOAT -> Types.DOUBLE;
      case DECIMAL -> Types.DECIMAL;
      case TEXT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Types.NVARCHAR;
    };
  }

  @Override
  public int getPrecision(int column) {
    if (getColumnType(column) != Types.NVARCHAR) {
      return type(column).size();
    }
    Matcher length = TEXT_LENGTH.matcher(columns.get(column - 1).type().staged());
    return length.lookingAt() ? Integer.parseInt(length.group(1)) : Integer.MAX_VALUE;
  }

  @Override
  public int getScale(int column) {
    return type(column).scale();
  }

  @Override
  public boolean next() {
    row++;
    while (row >= batch.get(0).size() && batches.hasNext()) {
      batch = batches.next();
      row = 0;
    }
    return row < batch.get(0).size();
  }

  @Override
  public @Nullable Object[] getRowData() {
    @Nullable Object[] values = new Object[columns.size()];
    for (int index = 0; index < values.length; index++) {
      Cells cells = batch.get(index);
      values[index] = cells.isNull(row) ? null : value(type(index + 1).kind(), cells.text(row));
    }
    return values;
  }

  private static Object value(Type.Kind kind, String spelled) {
    return switch (kind) {
      case TEXT, DATE, TIME -> spelled;
      // Only with the T is a datetime read alike under every language and DATEFORMAT.
      case TIMESTAMP, TIMESTAMPTZ -> spelled.replace(' ', 'T');
      case INTEGER, BOOLEAN, FLOAT, DECIMAL -> Values.read(kind, spelled);
    };
  }

  private Type type(int column) {
    return columns.get(column - 1).type().holds();
  }
}
