package io.flatbed.plugin.database.spi;

import io.flatbed.api.data.Names;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table as the database describes it.
 *
 * @param sql its full name, quoted for statements
 * @param takesBulkLoad whether {@link Dialect#load} does to it just what an INSERT would
 * @param intercepted whether a trigger or rule may do something else in place of writing a row
 */
public record Table(
    String sql,
    List<TableColumn> columns,
    List<String> primaryKey,
    List<ForeignKey> foreignKeys,
    boolean takesBulkLoad,
    boolean intercepted) {
  /** A table that is not intercepted. */
  public Table(
      String sql,
      List<TableColumn> columns,
      List<String> primaryKey,
      List<ForeignKey> foreignKeys,
      boolean takesBulkLoad) {
    this(sql, columns, primaryKey, foreignKeys, takesBulkLoad, false);
  }

  /** The same table, which is or is not intercepted. */
  public Table interceptedIf(boolean so) {
    return new Table(sql, columns, primaryKey, foreignKeys, takesBulkLoad, so);
  }

  /**
   * Columns that refer to another table.
   *
   * @param parent that table's {@link Table#sql}
   * @param columns for each column here, the one that it refers to
   */
  public record ForeignKey(String parent, Map<String, String> columns) {}

  /**
   * One column of a foreign key as catalogues list them or, with an empty parent, of the primary
   * key.
   */
  public record Reference(String constraint, String parent, String column, String parentColumn) {}

  /** The column of exactly this name or, failing that, the only one whose name matches it. */
  public TableColumn column(String name) {
    List<TableColumn> matching =
        columns.stream()
            .filter(column -> Names.key(column.name()).equals(Names.key(name)))
            .toList();
    return matching.stream()
        .filter(column -> matching.size() == 1 || column.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new PipelineException(
                    sql
                        + " has no column "
                        + name
                        + "; "
                        + Spelling.hint(name, columns.stream().map(TableColumn::name).toList())));
  }

  /** Makes a table, gathering the references into their keys. */
  public static Table of(
      String sql, List<TableColumn> columns, List<Reference> references, boolean takesBulkLoad) {
    List<String> primaryKey = new ArrayList<>();
    Map<String, ForeignKey> keys = new LinkedHashMap<>();
    for (Reference reference : references) {
      if (reference.parent().isEmpty()) {
        primaryKey.add(reference.column());
      } else {
        keys.computeIfAbsent(
                reference.constraint(),
                name -> new ForeignKey(reference.parent(), new LinkedHashMap<>()))
            .columns()
            .put(reference.column(), reference.parentColumn());
      }
    }
    return new Table(sql, columns, primaryKey, List.copyOf(keys.values()), takesBulkLoad);
  }
}
