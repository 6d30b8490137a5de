package io.flatbed.plugin.h2;

import io.flatbed.api.convert.Restriction;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.Restrictions;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes H2's tables from its information schema. */
final class H2Catalog {
  private static final String TABLES =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES
      WHERE UPPER(TABLE_SCHEMA) = UPPER(COALESCE(NULLIF(?, ''), CURRENT_SCHEMA)) AND UPPER(TABLE_NAME) = UPPER(?)\
      """;
  private static final String COLUMNS =
      """
      SELECT COLUMN_NAME, DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE, DATETIME_PRECISION,
        IS_NULLABLE, IS_IDENTITY, IS_GENERATED, COLUMN_DEFAULT, DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER)
      FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION\
      """;

  private final Connection connection;
  private final Dialect dialect;

  H2Catalog(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  Optional<Table> describe(TableName name) throws SQLException {
    List<List<String>> found =
        Queries.list(
            connection,
            TABLES,
            List.of(name.schema().map(TableName.Part::text).orElse(""), name.table().text()),
            row -> List.of(row.getString(1), row.getString(2)));
    String database = connection.getCatalog();
    if (found.isEmpty()
        || name.database().filter(other -> !other.text().equalsIgnoreCase(database)).isPresent()) {
      return Optional.empty();
    }
    List<String> stored =
        found.stream()
            .filter(table -> table.get(1).equals(name.table().text()))
            .findFirst()
            .orElse(found.get(0));
    DatabaseMetaData catalog = connection.getMetaData();
    List<Table.Reference> keys =
        new ArrayList<>(
            Queries.list(
                catalog.getPrimaryKeys(null, stored.get(0), stored.get(1)),
                row -> new Table.Reference("", "", row.getString("COLUMN_NAME"), "")));
    keys.addAll(
        Queries.list(
            catalog.getImportedKeys(null, stored.get(0), stored.get(1)),
            row ->
                new Table.Reference(
                    row.getString("FK_NAME"),
                    fullName(row.getString("PKTABLE_SCHEM"), row.getString("PKTABLE_NAME")),
                    row.getString("FKCOLUMN_NAME"),
                    row.getString("PKCOLUMN_NAME"))));
    return Optional.of(
        Table.of(
            fullName(stored.get(0), stored.get(1)),
            Queries.list(connection, COLUMNS, stored, H2Catalog::column),
            keys,
            true));
  }

  List<String> findInEverySchema(String table) throws SQLException {
    return Queries.list(
        connection,
        "SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE UPPER(TABLE_NAME) ="
            + " UPPER(?) ORDER BY TABLE_SCHEMA <> 'PUBLIC', TABLE_SCHEMA",
        List.of(table),
        row -> fullName(row.getString(1), row.getString(2)));
  }

  private String fullName(String schema, String table) {
    return dialect.quote(schema) + "." + dialect.quote(table);
  }

  private static TableColumn column(ResultSet row) throws SQLException {
    TableColumn.Fill fill =
        TableColumn.Fill.of(
            row.getString(9).equals("ALWAYS"),
            row.getString(8).equals("YES"),
            row.getString(10) != null);
    return new TableColumn(row.getString(1), type(row), row.getString(7).equals("YES"), fill);
  }

  private static ColumnType type(ResultSet row) throws SQLException {
    String sql = row.getString(11);
    Restriction decimals = Restrictions.secondDecimals(row.getInt(6));
    return switch (row.getString(2)) {
      case "CHARACTER", "CHARACTER VARYING", "VARCHAR_IGNORECASE" ->
          ColumnType.of(sql, Type.TEXT, Restrictions.utf16Length(row.getInt(3)));
      case "TINYINT" -> Restrictions.integer(sql, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "SMALLINT" -> Restrictions.integer(sql, Short.MIN_VALUE, Short.MAX_VALUE);
      case "INTEGER" -> Restrictions.integer(sql, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "BIGINT" -> ColumnType.of(sql, Type.of(Type.Kind.INTEGER));
      case "NUMERIC" -> ColumnType.of(sql, Type.decimal(row.getInt(4), row.getInt(5)));
      case "DECFLOAT" ->
          ColumnType.of(sql, Type.of(Type.Kind.DECIMAL), significantDigits(row.getInt(4)));
      case "REAL" -> ColumnType.of(sql, Type.of(Type.Kind.FLOAT), Restrictions.SINGLE_PRECISION);
      case "DOUBLE PRECISION" -> ColumnType.of(sql, Type.of(Type.Kind.FLOAT));
      case "BOOLEAN" -> ColumnType.of(sql, Type.of(Type.Kind.BOOLEAN));
      case "DATE" -> ColumnType.of(sql, Type.of(Type.Kind.DATE));
      case "TIME" -> ColumnType.of(sql, Type.of(Type.Kind.TIME), decimals);
      case "TIMESTAMP" -> ColumnType.of(sql, Type.of(Type.Kind.TIMESTAMP), decimals);
      case "TIMESTAMP WITH TIME ZONE" ->
          ColumnType.of(sql, Type.of(Type.Kind.TIMESTAMPTZ), decimals);
      case "UUID" -> ColumnType.of(sql, Type.TEXT, Restrictions.UUID);
      case "BINARY", "BINARY VARYING", "BINARY LARGE OBJECT" ->
          ColumnType.of(sql, Type.TEXT, Restrictions.BINARY);
      default -> ColumnType.of(sql, Type.TEXT).stagedAs("varchar");
    };
  }

  private static Restriction significantDigits(int most) {
    return new Restriction(
        "too-precise",
        "has more than the " + most + " digits that the column holds; shorten it",
        "or widen the column",
        (cells, row) ->
            cells.length(row) <= most
                || new BigDecimal(cells.text(row)).stripTrailingZeros().precision() <= most);
  }
}
