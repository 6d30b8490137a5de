package io.flatbed.plugin.sqlserver;

import io.flatbed.plugin.database.spi.ColumnType;
import io.flatbed.plugin.database.spi.Dialect;
import io.flatbed.plugin.database.spi.Queries;
import io.flatbed.plugin.database.spi.Table;
import io.flatbed.plugin.database.spi.TableColumn;
import io.flatbed.plugin.database.spi.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes SQL Server's tables from its catalogue views. */
final class SqlServerCatalog {
  private static final String TABLE =
      """
      SELECT SCHEMA_NAME(o.schema_id), o.name,
        (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
      FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(?)\
      """;
  private static final String COLUMNS =
      """
      SELECT c.name, COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), c.max_length, c.precision, c.scale, c.collation_name,
        CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int), c.is_nullable, c.is_identity, c.is_computed, c.default_object_id,
        COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType')
      FROM sys.columns AS c WHERE c.object_id = OBJECT_ID(?) ORDER BY c.column_id\
      """;
  private static final String PRIMARY_KEY =
      """
      SELECT COL_NAME(k.object_id, k.column_id) FROM sys.indexes AS i
        INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
      WHERE i.object_id = OBJECT_ID(?) AND i.is_primary_key = 1\
      """;
  private static final String FOREIGN_KEYS =
      """
      SELECT f.constraint_object_id, SCHEMA_NAME(p.schema_id), p.name,
        COL_NAME(f.parent_object_id, f.parent_column_id), COL_NAME(f.referenced_object_id, f.referenced_column_id)
      FROM sys.foreign_key_columns AS f INNER JOIN sys.objects AS p ON p.object_id = f.referenced_object_id
      WHERE f.parent_object_id = OBJECT_ID(?) ORDER BY f.constraint_object_id, f.constraint_column_id\
      """;

  private static final String IN_EVERY_SCHEMA =
      """
      SELECT s.name, t.name FROM sys.objects AS t INNER JOIN sys.schemas AS s ON s.schema_id = t.schema_id
      WHERE t.name = ? AND t.type IN ('U', 'V', 'SN') ORDER BY CASE s.name WHEN 'dbo' THEN 0 WHEN SCHEMA_NAME() THEN 1 ELSE 2 END, s.name\
      """;

  private static final String SYNONYM =
      """
      SELECT PARSENAME(base_object_name, 4), PARSENAME(base_object_name, 3), PARSENAME(base_object_name, 2), PARSENAME(base_object_name, 1)
      FROM sys.synonyms WHERE object_id = OBJECT_ID(?)\
      """;

  private record Found(String sql, boolean hasInsteadOfTrigger, String type) {
    boolean isView() {
      return type.equals("V");
    }
  }

  private final Connection connection;
  private final Dialect dialect;
  private final String home;

  SqlServerCatalog(Connection connection, Dialect dialect) throws SQLException {
    home = connection.getCatalog();
    this.connection = connection;
    this.dialect = dialect;
  }

  /**
   * The catalogue's views and functions are those of the current database, so another is made
   * current for a moment.
   */
  Optional<Table> describe(TableName name) throws SQLException {
    String current = connection.getCatalog();
    String database = name.database().map(TableName.Part::text).orElse(current);
    TableName local =
        new TableName(
            name.parts().subList(name.database().isPresent() ? 1 : 0, name.parts().size()));
    if (database.equalsIgnoreCase(current)) {
      return describeHere(local);
    }
    connection.setCatalog(database);
    try {
      return describeHere(local);
    } finally {
      connection.setCatalog(current);
    }
  }

  private Optional<Table> describeHere(TableName name) throws SQLException {
    List<String> named = List.of(dialect.quote(name));
    List<Found> tables =
        Queries.list(
            connection,
            TABLE,
            named,
            row -> new Found(fullName(row, 1), row.getInt(3) > 0, row.getString(4)));
    if (tables.isEmpty()) {
      return Optional.empty();
    }
    Found table = tables.get(0);
    if (table.type().equals("SN")) {
      return describe(Queries.list(connection, SYNONYM, named, row -> base(row, table)).get(0));
    }
    List<TableColumn> columns = Queries.list(connection, COLUMNS, named, row -> column(row, table));
    if (columns.isEmpty()) {
      throw new SQLException(
          table.sql() + " is not a table or view, or the login may not see its columns");
    }
    List<Table.Reference> keys =
        new ArrayList<>(
            Queries.list(
                connection,
                PRIMARY_KEY,
                named,
                row -> new Table.Reference("", "", row.getString(1), "")));
    keys.addAll(
        Queries.list(
            connection,
            FOREIGN_KEYS,
            named,
            row ->
                new Table.Reference(
                    row.getString(1), fullName(row, 2), row.getString(4), row.getString(5))));
    return Optional.of(
        Table.of(table.sql(), columns, keys, false)
            .interceptedIf(table.isView() && table.hasInsteadOfTrigger()));
  }

  List<String> findInEverySchema(String table) throws SQLException {
    return Queries.list(connection, IN_EVERY_SCHEMA, List.of(table), row -> fullName(row, 1));
  }

  private static TableName base(ResultSet row, Found synonym) throws SQLException {
    if (row.getString(1) != null) {
      throw new SQLException(
          synonym.sql() + " is a synonym of a table on a linked server; connect to that server");
    }
    String schema = row.getString(3) == null && row.getString(2) != null ? "dbo" : row.getString(3);
    return new TableName(
        Stream.of(row.getString(2), schema, row.getString(4))
            .filter(Objects::nonNull)
            .map(part -> new TableName.Part(part, true))
            .toList());
  }

  private String fullName(ResultSet row, int schemaColumn) throws SQLException {
    String database = connection.getCatalog();
    return (database.equalsIgnoreCase(home) ? "" : dialect.quote(database) + ".")
        + dialect.quote(row.getString(schemaColumn))
        + "."
        + dialect.quote(row.getString(schemaColumn + 1));
  }

  private static TableColumn column(ResultSet row, Found table) throws SQLException {
    String typeName = row.getString(2).toLowerCase(Locale.ROOT);
    ColumnType type =
        new SqlServerType(
                typeName,
                row.getInt(3),
                row.getInt(4),
                row.getInt(5),
                row.getString(6),
                row.getInt(7))
            .describe();
    boolean computed = row.getBoolean(10) || row.getInt(12) > 0 || typeName.equals("timestamp");
    // A view does not show its tables' defaults, so the server is left to say what it lacks.
    boolean mayFill = row.getInt(11) != 0 || table.hasInsteadOfTrigger() || table.isView();
    return new TableColumn(
        row.getString(1),
        type,
        row.getBoolean(8),
        TableColumn.Fill.of(computed, row.getBoolean(9), mayFill));
  }
}
