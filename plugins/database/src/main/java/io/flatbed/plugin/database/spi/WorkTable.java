package io.flatbed.plugin.database.spi;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Type;
import java.util.List;

/**
 * A temporary table, private to one connection. Its first column numbers the rows.
 *
 * @param name a plain name, which {@link Dialect#workName} turns into SQL
 * @param unique whether no two rows have one number
 * @param searches the sets of columns, other than the first, by which rows are looked up
 */
public record WorkTable(
    String name, List<TableColumn> columns, boolean unique, List<List<String>> searches) {
  /** A column for values of a table's type. */
  public static TableColumn column(String name, ColumnType type) {
    return new TableColumn(name, type, true, TableColumn.Fill.NOTHING);
  }

  /** A column for the numbers of rows. */
  public static TableColumn number(String name) {
    return column(name, ColumnType.of("bigint", Type.of(Type.Kind.INTEGER)));
  }

  /** The columns, as CREATE TABLE lists them. */
  public String definitions() {
    return columns.stream()
        .map(column -> column.name() + " " + column.type().staged() + " NULL")
        .collect(joining(", "));
  }
}
