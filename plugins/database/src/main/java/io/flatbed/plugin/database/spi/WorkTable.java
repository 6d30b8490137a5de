package io.flatbed.plugin.database.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A temporary table, private to one connection. Its first column numbers the rows.
 *
 * @param name a plain name, which {@link Dialect#workName} turns into SQL
 * @param searches the sets of columns, other than the first, by which rows are looked up
 */
public record WorkTable(String name, List<TableColumn> columns, List<List<String>> searches) {
  /** The columns, as CREATE TABLE lists them. */
  public String definitions() {
    return columns.stream()
        .map(column -> column.name() + " " + column.type().staged() + " NULL")
        .collect(joining(", "));
  }
}
