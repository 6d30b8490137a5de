package io.flatbed.plugin.ssis.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An UPDATE of one row by its key.
 *
 * @param parameters the column that each {@code ?} is for, in turn
 * @param stamped the columns that get the current time
 * @param nullColumns those that must be null in the row
 */
public record UpdateCommand(
    TableRef table,
    List<String> parameters,
    List<String> key,
    List<String> stamped,
    List<String> nullColumns) {
  public static Optional<UpdateCommand> parse(SqlScript sql) {
    Cursor cursor = sql.cursor();
    Optional<TableRef> table = cursor.take("update") ? cursor.table() : Optional.empty();
    if (table.isEmpty() || !cursor.take("set")) {
      return Optional.empty();
    }
    UpdateCommand update =
        new UpdateCommand(
            table.get(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    do {
      String column = column(cursor);
      if (cursor.take("=", "\\?")) {
        update.parameters.add(column);
      } else if (cursor.take("=", "getdate|sysdatetime", "\\(", "\\)")) {
        update.stamped.add(column);
      } else {
        return Optional.empty();
      }
    } while (cursor.take(","));
    for (String joint = "where"; cursor.take(joint); joint = "and") {
      boolean bracketed = cursor.take("\\(");
      String column = column(cursor);
      if (cursor.take("=", "\\?") && !update.parameters.contains(column)) {
        update.parameters.add(column);
        update.key.add(column);
      } else if (cursor.take("is", "null")) {
        update.nullColumns.add(column);
      } else {
        return Optional.empty();
      }
      if (bracketed && !cursor.take("\\)")) {
        return Optional.empty();
      }
    }
    cursor.take(";");
    return Optional.of(update)
        .filter(
            any ->
                cursor.atEnd()
                    && !update.key.isEmpty()
                    && update.parameters.size() == sql.parameters());
  }

  private static String column(Cursor cursor) {
    List<String> name = cursor.name();
    return name.isEmpty() ? "" : name.get(name.size() - 1);
  }
}
