package io.flatbed.plugin.ssis.draft;

import static java.util.Objects.requireNonNull;

import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.sql.TableRef;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The tables of a trial, with every column that some package says they have. */
public final class TrialTables {
  private record Table(TableRef name, Map<String, String> columns) {}

  private final Map<String, Table> tables = new LinkedHashMap<>();
  private final Map<String, String> connections = new HashMap<>();
  private final Set<String> read = new LinkedHashSet<>();
  private final Map<String, String> files = new LinkedHashMap<>();

  /** Gives the file that makes the table, from the project's folder. */
  public String written(TableRef name, Map<String, DataType> columns) {
    add(name, columns);
    return files.computeIfAbsent(
        name.key(),
        key ->
            "tables/"
                + Naming.free(
                    Naming.word(key), taken -> files.containsValue("tables/" + taken + ".sql"))
                + ".sql");
  }

  public void read(TableRef name, Map<String, DataType> columns) {
    add(name, columns);
    read.add(name.key());
  }

  /** Notes where a table is, and tells whether one of its name is elsewhere too. */
  public boolean hasNamesake(TableRef name, String connection) {
    return !connections.computeIfAbsent(name.key(), key -> connection).equals(connection);
  }

  /** Each written table's script, by its file. */
  public Map<String, String> scripts() {
    Map<String, String> scripts = new LinkedHashMap<>();
    files.forEach((key, file) -> scripts.put(file, script(key) + "\n"));
    return scripts;
  }

  /** The scripts of the tables that must be there before any sink has made them. */
  public List<String> scriptsToRunFirst() {
    return read.stream().map(this::script).toList();
  }

  private void add(TableRef name, Map<String, DataType> columns) {
    Map<String, String> known =
        tables.computeIfAbsent(name.key(), key -> new Table(name, new LinkedHashMap<>())).columns();
    columns.forEach(
        (column, type) ->
            known.putIfAbsent(column.toLowerCase(Locale.ROOT), quoted(column) + " " + sql(type)));
  }

  /** A synonym lets SQL leave out {@code dbo}, as it may on SQL Server. */
  private String script(String key) {
    Table table = requireNonNull(tables.get(key));
    String schema = quoted(table.name().schema());
    String name = quoted(table.name().table());
    return "create schema if not exists %s;\ncreate table if not exists %1$s.%s (\n  %s\n);%s"
        .formatted(
            schema,
            name,
            String.join(",\n  ", table.columns().values()),
            table.name().isInDefaultSchema()
                ? "\ncreate synonym if not exists %s for %s.%1$s;".formatted(name, schema)
                : "");
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String sql(DataType type) {
    return switch (type.kind()) {
      case TEXT -> type.size() == 0 ? "varchar" : "varchar(" + type.size() + ")";
      case INTEGER -> "bigint";
      case DECIMAL, MONEY -> "decimal(" + type.size() + "," + type.scale() + ")";
      case REAL -> "real";
      case FLOAT -> "double precision";
      case BOOLEAN -> "boolean";
      case DATE -> "date";
      case TIME -> "time(7)";
      case TIMESTAMP -> "timestamp(7)";
      case TIMESTAMPTZ -> "timestamp(7) with time zone";
      case GUID, OTHER -> "varchar";
    };
  }
}
