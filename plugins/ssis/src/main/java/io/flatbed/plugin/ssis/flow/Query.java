package io.flatbed.plugin.ssis.flow;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Script;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.scope.Database;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.sql.TableRef;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a database source reads.
 *
 * @param columns for the lineage of each of its columns, the query's
 */
record Query(String connection, SqlScript sql, Map<String, Column> columns) {
  private static final Pattern MAPPING = Pattern.compile("\"([^\"]*)\",(\\{[^}]*})");

  static Query of(Component source, Scope scope) {
    Database database = Database.of(scope.connection(source.connections()), scope);
    Port output = source.results().stream().findFirst().orElseThrow(FlowGraph::damaged);
    Map<String, Column> columns = new LinkedHashMap<>();
    output
        .columns()
        .forEach(column -> columns.put(column.lineage(), output.externalOf(column).orElse(column)));
    Access access = Access.ofSource(source, scope);
    SqlScript sql =
        access
            .query()
            .orElseGet(
                () ->
                    SqlScript.of(
                        "select "
                            + columns.values().stream()
                                .map(column -> TableRef.quoted(column.name()))
                                .collect(joining(", "))
                            + " from "
                            + access.table().sql()));
    if (sql.isEmpty() || columns.isEmpty()) {
      throw FlowGraph.damaged();
    } else if (sql.has("insert|update|delete|merge|truncate") && !sql.has("[#@].+")) {
      throw new Obstacle(
          "A query that writes",
          "its query also writes, which Flatbed would roll back; do that in a task");
    } else if (sql.has("exec|execute")) {
      scope.differs(Difference.READ_ONLY);
    }
    if (sql.parameters() > 0) {
      sql =
          sql.bind(
              MAPPING
                  .matcher(source.settings().text("ParameterMapping"))
                  .results()
                  .map(mapping -> Map.entry(mapping.group(1), scope.parameter(mapping.group(2))))
                  .toList());
    }
    readInTrial(sql, output.externals(), scope);
    sql.soleTable()
        .ifPresent(table -> scope.project().tables.hasNamesake(table, database.connection()));
    return new Query(database.connection(), sql, columns);
  }

  static List<Visit.Exit> source(Visit visit) {
    Query query = of(visit.component(), visit.scope());
    Row row = visit.row();
    row.startsInOrder = Access.ofSource(visit.component(), visit.scope()).query().isEmpty();
    for (Column external :
        row.startsInOrder || visit.output().externals().isEmpty()
            ? query.columns.values()
            : visit.output().externals()) {
      if (!row.addColumn(external.name()).equals(external.name().strip())) {
        throw new Obstacle(
            "Columns of one name",
            "two of its columns have names that match; give one another in the query");
      }
    }
    visit.route().source =
        new Step(
            "query",
            Options.none()
                .withAny("connection", visit.scope().named(query.connection))
                .with("sql", visit.scope().spell(query.sql)));
    visit.route().queries.add(new Script(query.connection, query.sql));
    query.columns.forEach(
        (lineage, external) ->
            row.fields.put(lineage, new Row.Field(external.name().strip(), external.type(), true)));
    Locales.setFormats(visit, 0);
    for (Column column : visit.output().columns()) {
      Row.Field field = row.field(column.lineage());
      if (field.type().kind() != column.type().kind() && visit.isWanted(column.lineage())) {
        row.steps.add(
            ColumnTypes.step(
                field.name(), ColumnTypes.conversion(field.type(), column, visit.scope())));
        row.fields.put(column.lineage(), new Row.Field(field.name(), column.type(), true));
      }
    }
    return visit.onward("the source query");
  }

  /** Has a trial make the table, if the query shows one. */
  static void readInTrial(SqlScript sql, List<Column> columns, Scope scope) {
    if (scope.project().trial) {
      Map<String, DataType> types = new LinkedHashMap<>();
      columns.forEach(column -> types.put(column.name(), column.type()));
      sql.soleTable()
          .filter(any -> !types.isEmpty() && sql.listsPlainColumns())
          .ifPresent(table -> scope.project().tables.read(table, types));
      if (sql.wholeTable().isEmpty()) {
        scope.differs(Difference.TRIAL_SQL);
      }
    }
  }
}
