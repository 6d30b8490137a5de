package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.SinkDraft;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Casts;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import io.flatbed.plugin.ssis.model.Settings;
import io.flatbed.plugin.ssis.scope.Database;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.sql.UpdateCommand;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The destinations in a database, and OLE DB Command where it updates a row by its key. */
final class TableDestinations {
  private TableDestinations() {}

  static List<Visit.Exit> insert(Visit visit) {
    Scope scope = visit.scope();
    Settings settings = visit.component().settings();
    TableRef table = Access.ofDestination(visit.component(), scope).table();
    Map<Column, String> mapped = new LinkedHashMap<>();
    visit
        .graph()
        .columnsOf(visit.input())
        .forEach(
            column ->
                mapped.put(
                    visit.input().externalOf(column).orElseThrow(FlowGraph::damaged),
                    column.lineage()));
    if (settings.number("AccessMode") >= 3 || settings.has("BulkInsertTableName")) {
      if (!settings
          .text("FastLoadOptions")
          .matches("(?s)(?=.*FIRE_TRIGGERS).*CHECK_CONSTRAINTS.*")) {
        visit.differs(Difference.TRIGGERS);
      }
      if (!settings.isSet("FastLoadKeepNulls")
          && mapped.values().stream().anyMatch(lineage -> visit.row().field(lineage).nullable())) {
        visit.differs(Difference.NULL_DEFAULT);
      }
    }
    Options options =
        Options.none()
            .withAll(visit.row().writing)
            .withIf(
                settings.isSet("FastLoadKeepIdentity") || settings.isSet("BulkInsertKeepIdentity"),
                "keep-identity",
                true);
    add(visit, visit.row(), table, mapped, visit.input().externals(), options);
    scope.item().became("the sink table");
    return List.of();
  }

  static List<Visit.Exit> update(Visit visit) {
    Scope scope = visit.scope();
    UpdateCommand update =
        UpdateCommand.parse(
                SqlScript.of(scope.settle(visit.component().settings()).text("SqlCommand")))
            .filter(
                command ->
                    command.nullColumns().isEmpty()
                        && command.parameters().size() == visit.input().externals().size())
            .orElseThrow(
                () ->
                    new Obstacle(
                        "OLE DB Command",
                        "it is no UPDATE of plain values by a key; load the rows into a table, and"
                            + " do it for them all in after"));
    Row row = visit.row().copy();
    Map<Column, String> mapped = new LinkedHashMap<>();
    for (int index = 0; index < update.parameters().size(); index++) {
      Column parameter = visit.input().externals().get(index);
      mapped.put(
          new Column(
              parameter.id(),
              "",
              update.parameters().get(index),
              parameter.type(),
              parameter.settings()),
          visit.input().columns().stream()
              .filter(column -> visit.input().externalOf(column).equals(Optional.of(parameter)))
              .findFirst()
              .orElseThrow(FlowGraph::damaged)
              .lineage());
    }
    for (String name : update.stamped()) {
      visit.differs(Difference.NOW);
      row.fields.put(
          name, row.derive(row.addColumn(name), Formula.call("NOW", DataType.TIMESTAMP)));
      mapped.put(
          new Column(name, "", name, DataType.TIMESTAMP, visit.component().settings()), name);
    }
    if (row.turns.isEmpty()) {
      visit.differs(Difference.UPDATE);
    }
    add(
        visit,
        row,
        update.table(),
        mapped,
        List.copyOf(mapped.keySet()),
        Options.of("mode", "update").with("key", update.key()).with("repeats", "last"));
    return visit.onward("the sink table, which updates");
  }

  /** Adds the sink, given the lineage that goes to each of the table's columns. */
  private static void add(
      Visit visit,
      Row row,
      TableRef table,
      Map<Column, String> mapped,
      List<Column> all,
      Options options) {
    Scope scope = visit.scope();
    if (mapped.isEmpty()) {
      throw FlowGraph.damaged();
    }
    String connection = Database.of(visit.connection(), scope).connection();
    row.fields.keySet().retainAll(mapped.values());
    Map<String, String> columns = new LinkedHashMap<>();
    mapped.forEach(
        (column, lineage) -> {
          Formula given = row.field(lineage).formula();
          Formula fitted = fitted(given, column.type(), visit);
          if (!fitted.code().equals(given.code())) {
            row.replace(lineage, fitted, true);
          }
          columns.put(column.name(), row.field(lineage).name());
        });
    if (scope.project().trial) {
      Map<String, DataType> types = new LinkedHashMap<>();
      all.forEach(column -> types.put(column.name(), column.type()));
      if (scope.project().tables.hasNamesake(table, connection)) {
        visit.differs(Difference.TRIAL_ONE_DATABASE);
      }
      options.with("create", "../" + scope.project().tables.written(table, types));
    }
    SinkDraft sink =
        new SinkDraft(
            new Step(
                "table",
                Options.none().withAny("connection", scope.named(connection)).withAll(options)),
            new SinkDraft.Target(
                connection,
                scope.project().trial ? table.local() : table,
                columns,
                new ArrayList<>(row.columns)),
            scope.item());
    sink.steps = List.copyOf(row.steps);
    visit.route().sinks.add(sink);
  }

  /** The driver changed these without a word, where Flatbed would refuse them. */
  private static Formula fitted(Formula value, DataType to, Visit visit) {
    DataType from = value.type();
    if (to.is(Kind.OTHER)) {
      throw ColumnTypes.binary();
    } else if (to.is(Kind.REAL)
        && (from.isNumber() || from.isText())
        && (visit.route().input.isPresent() || !from.is(Kind.REAL))) {
      return Formula.call("REAL", to, value);
    } else if (from.isText() && to.isFixedPoint()) {
      return Casts.apply(value, to, visit::differs);
    }
    return (from.isNumber() && to.isNumber()) || (from.is(Kind.TIMESTAMP) && to.is(Kind.DATE))
        ? Casts.apply(value, to, visit::differs)
        : value;
  }
}
