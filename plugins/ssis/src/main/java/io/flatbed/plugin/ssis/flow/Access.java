package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table or the query that a component's mode says to use. The others in the file are stale.
 *
 * @param name that of the table or the sheet, unless there is a query
 */
record Access(String name, Optional<SqlScript> query) {
  private static final String[] CHANGING = {"SqlCommand", "SqlCommandParam"};

  static Access ofSource(Component component, Scope scope) {
    Settings settings = scope.settle(component.settings(), CHANGING);
    return switch (settings.number("AccessMode", 2)) {
      case 0 -> named(settings);
      case 1 -> inVariable(settings, scope);
      case 3 -> new Access("", Optional.of(scope.sqlIn(settings.text("SqlCommandVariable"))));
      default -> new Access("", Optional.of(scope.sql(settings, "SqlCommand")));
    };
  }

  static Access ofDestination(Component component, Scope scope) {
    Settings settings = scope.settle(component.settings(), CHANGING);
    return switch (settings.number("AccessMode")) {
      case 1, 4 -> inVariable(settings, scope);
      case 2 -> new Access("", Optional.of(scope.sql(settings, "SqlCommand")));
      default -> named(settings);
    };
  }

  private static Access named(Settings settings) {
    return new Access(
        settings.text(
            Stream.of("BulkInsertTableName", "TableOrViewName")
                .filter(settings::has)
                .findFirst()
                .orElse("OpenRowset")),
        Optional.empty());
  }

  private static Access inVariable(Settings settings, Scope scope) {
    return new Access(
        Scope.constant(scope.value(settings.text("OpenRowsetVariable")).text(), "table"),
        Optional.empty());
  }

  TableRef table() {
    TableRef table =
        query.isPresent()
            ? query
                .get()
                .wholeTable()
                .orElseThrow(
                    () ->
                        new Obstacle("A table's name", "it writes through a query; name the table"))
            : TableRef.parse(name);
    if (table.table().startsWith("#")) {
      throw new Obstacle(
          "A temporary table",
          "its table is a temporary one, which no pipeline can hand to the next; make it a real"
              + " one");
    }
    return table;
  }
}
