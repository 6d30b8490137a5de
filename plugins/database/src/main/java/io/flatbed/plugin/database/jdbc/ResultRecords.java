package io.flatbed.plugin.database.jdbc;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.spi.session.Session;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's result as records, in the one spelling of each type. */
public final class ResultRecords implements RecordReader {
  private final ResultSet rows;
  private final Session session;
  private final Schema schema;
  private final int[] jdbcTypes;
  private long number;
  private boolean ended;

  public ResultRecords(ResultSet rows, Session session) throws SQLException {
    this.rows = rows;
    this.session = session;
    ResultSetMetaData columns = rows.getMetaData();
    Schema.Builder builder = new Schema.Builder(true);
    jdbcTypes = new int[columns.getColumnCount()];
    for (int column = 1; column <= jdbcTypes.length; column++) {
      Type type =
          session
              .dialect()
              .resultType(columns.getColumnTypeName(column))
              .orElse(standardType(columns, column));
      builder.add(
          columns.getColumnLabel(column).isEmpty()
              ? "column_" + column
              : columns.getColumnLabel(column),
          type);
      jdbcTypes[column - 1] = columns.getColumnType(column);
    }
    schema = builder.build();
  }

  private static Type standardType(ResultSetMetaData columns, int column) throws SQLException {
    int digits = columns.getPrecision(column);
    int scale = columns.getScale(column);
    return switch (columns.getColumnType(column)) {
      case Types.BIT, Types.BOOLEAN -> Type.of(Type.Kind.BOOLEAN);
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Type.of(Type.Kind.INTEGER);
      case Types.DECIMAL, Types.NUMERIC ->
          digits > 0 && digits <= Type.MOST_DIGITS && scale >= 0 && scale <= digits
              ? Type.decimal(digits, scale)
              : Type.of(Type.Kind.DECIMAL);
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> Type.of(Type.Kind.FLOAT);
      case Types.DATE -> Type.of(Type.Kind.DATE);
      case Types.TIME -> Type.of(Type.Kind.TIME);
      case Types.TIMESTAMP -> Type.of(Type.Kind.TIMESTAMP);
      case Types.TIMESTAMP_WITH_TIMEZONE -> Type.of(Type.Kind.TIMESTAMPTZ);
      default -> Type.TEXT;
    };
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Records next() {
    RecordsBuilder records = new RecordsBuilder(schema);
    try {
      while (!ended && !records.isFull()) {
        ended = !rows.next();
        if (!ended) {
          List<@Nullable String> values = new ArrayList<>(jdbcTypes.length);
          for (Column column : schema.columns()) {
            values.add(value(column));
          }
          records.add(++number, values);
        }
      }
    } catch (SQLException e) {
      throw session.failure("reading a result", e);
    }
    return records.build();
  }

  private @Nullable String value(Column column) throws SQLException {
    int index = column.index() + 1;
    int jdbcType = jdbcTypes[column.index()];
    Object value =
        switch (column.type().kind()) {
          case TEXT -> isBinary(jdbcType) ? hex(rows.getBytes(index)) : rows.getString(index);
          case BOOLEAN -> rows.getBoolean(index);
          case INTEGER -> rows.getLong(index);
          case DECIMAL -> rows.getObject(index);
          case FLOAT ->
              jdbcType == Types.REAL
                  ? (Object) rows.getFloat(index)
                  : (Object) rows.getDouble(index);
          case DATE -> rows.getObject(index, LocalDate.class);
          case TIME -> rows.getObject(index, LocalTime.class);
          case TIMESTAMP -> rows.getObject(index, LocalDateTime.class);
          case TIMESTAMPTZ -> rows.getObject(index, OffsetDateTime.class);
        };
    if (value == null || rows.wasNull()) {
      return null;
    }
    if (value instanceof BigDecimal decimal
        && column.type().size() > 0
        && decimal.scale() < column.type().scale()) {
      return Values.spell(decimal.setScale(column.type().scale()));
    }
    String spelled = Values.spell(value);
    boolean notFinite =
        (column.type().kind().isNumeric()
                && (spelled.equals("NaN") || spelled.endsWith("Infinity")))
            || (column.type().kind().isTemporal() && !Character.isDigit(spelled.charAt(0)));
    if (notFinite) {
      throw new RejectedException(
          List.of(
              Problem.inColumn(
                  column.name(),
                  "out-of-range",
                  "is infinite, out of range or not a number in row "
                      + (number + 1)
                      + "; cast it to text in the query")));
    }
    return spelled;
  }

  private static boolean isBinary(int jdbcType) {
    return jdbcType == Types.BINARY
        || jdbcType == Types.VARBINARY
        || jdbcType == Types.LONGVARBINARY
        || jdbcType == Types.BLOB;
  }

  private static @Nullable String hex(byte @Nullable [] bytes) {
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }

  @Override
  public void close() {
    // The result closes with its statement.
  }
}
