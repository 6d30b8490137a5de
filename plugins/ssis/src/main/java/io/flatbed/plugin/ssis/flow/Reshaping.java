package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Casts;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.Component.Port;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sort, Aggregate and Unpivot, each of which gives columns of its own. */
final class Reshaping {
  /** By their codes, after 0 for grouping. */
  private static final List<String> AGGREGATES =
      List.of("", "COUNT", "COUNT", "COUNT_DISTINCT", "SUM", "AVG", "MIN", "MAX");

  private static final int COUNT_ALL = 2;
  private static final int AVERAGE = 5;

  private Reshaping() {}

  static List<Visit.Exit> sort(Visit visit) {
    Row row = visit.row();
    List<Column> keys =
        visit.input().columns().stream()
            .filter(column -> column.settings().number("NewSortKeyPosition") != 0)
            .sorted(
                Comparator.comparingInt(
                    column -> Math.abs(column.settings().number("NewSortKeyPosition"))))
            .toList();
    List<String> made = new ArrayList<>();
    if (visit.component().settings().isSet("EliminateDuplicates")) {
      keys.forEach(key -> requireExact(key, "NewComparisonFlags"));
      row.steps.add(
          new Step(
              "distinct",
              Options.of(
                  "by",
                  keys.stream().map(key -> row.field(key.lineage()).name()).distinct().toList())));
      made.add("distinct");
    }
    if (!onlyServesAMerge(visit.component(), visit.graph()) && !keys.isEmpty()) {
      visit.differs(Difference.SORT);
      row.steps.add(
          new Step(
              "sort",
              Options.of(
                  "by",
                  keys.stream()
                      .map(
                          key ->
                              row.field(key.lineage()).name()
                                  + (key.settings().number("NewSortKeyPosition") < 0
                                      ? " desc"
                                      : ""))
                      .toList())));
      made.add("sort");
    }
    Map<String, Row.Field> outputs = new LinkedHashMap<>();
    visit
        .output()
        .columns()
        .forEach(
            column -> outputs.put(column.lineage(), row.field(column.reference("SortColumnId"))));
    row.fields.clear();
    row.fields.putAll(outputs);
    return visit.onward(
        made.isEmpty() ? "nothing, since what follows needs no order" : String.join(" and ", made));
  }

  /** Whether no file shows its order. */
  static boolean onlyServesAMerge(Component sort, FlowGraph graph) {
    return sort.results().stream()
            .flatMap(output -> graph.reader(output).stream())
            .anyMatch(
                end ->
                    end.component().kind() == Component.Kind.MERGE_JOIN
                        || end.component().kind() == Component.Kind.MERGE)
        && graph.below(sort).stream()
            .map(Component::kind)
            .noneMatch(
                kind ->
                    kind == Component.Kind.FLAT_FILE_DESTINATION
                        || kind == Component.Kind.EXCEL_DESTINATION);
  }

  static List<Visit.Exit> aggregate(Visit visit) {
    visit.scope().item().became("aggregate");
    return visit.component().results().stream()
        .map(output -> new Visit.Exit(output, aggregated(output, visit)))
        .toList();
  }

  private static Row aggregated(Port output, Visit visit) {
    Row in = visit.row();
    Row row = in.copy();
    row.forgetColumns();
    for (Column column : output.columns()) {
      requireExact(column, "AggregationComparisonFlags");
      if (column.settings().number("AggregationType") == 0) {
        Row.Field key = in.field(column.reference("AggregationColumnId"));
        row.keep(key.name());
        row.fields.put(column.lineage(), key);
      }
    }
    List<String> by = List.copyOf(row.columns);
    Map<String, String> columns = new LinkedHashMap<>();
    for (Column column : output.columns()) {
      int code = column.settings().number("AggregationType");
      if (code < 0 || code >= AGGREGATES.size()) {
        throw FlowGraph.damaged();
      } else if (code > 0) {
        Formula value =
            code == COUNT_ALL
                ? Formula.call("COUNT", DataType.INTEGER)
                : Formula.call(
                    AGGREGATES.get(code),
                    column.type(),
                    in.field(column.reference("AggregationColumnId")).formula());
        boolean isLong =
            code == AVERAGE || (column.type().isFloating() && AGGREGATES.get(code).equals("SUM"));
        String name = row.addColumn(column.name());
        columns.put(
            name,
            (isLong ? Casts.apply(value.as(Casts.UNROUNDED), column.type(), visit::differs) : value)
                .code());
        row.fields.put(
            column.lineage(),
            new Row.Field(name, column.type(), !AGGREGATES.get(code).startsWith("COUNT")));
        if (isLong && column.type().isFloating()) {
          visit.differs(Difference.EXACT_NUMBERS);
          row.steps.add(
              ColumnTypes.step(name, Options.of("type", "float").with("excess", "round")));
        }
      }
    }
    row.steps.add(
        in.steps.size(),
        new Step("aggregate", Options.none().withAny("by", by).withAny("columns", columns)));
    return row;
  }

  /** SSIS gives no row for a null. */
  static List<Visit.Exit> unpivot(Visit visit) {
    Row row = visit.row();
    Map<String, Row.Field> kept = new LinkedHashMap<>();
    Map<String, Map<String, Row.Field>> groups = new LinkedHashMap<>();
    Map<String, String> used = new LinkedHashMap<>();
    for (Column column : visit.input().columns()) {
      Row.Field field = row.field(column.lineage());
      String key = column.settings().text("PivotKeyValue");
      (key.isEmpty() ? kept : groups.computeIfAbsent(key, any -> new LinkedHashMap<>()))
          .put(column.reference("DestinationColumn"), field);
      used.put(field.name(), field.name());
    }
    if (!used.keySet().containsAll(row.columns)) {
      row.select(used);
    }
    row.forgetColumns();
    kept.values().forEach(field -> row.keep(field.name()));
    row.fields.putAll(kept);
    List<String> keep = List.copyOf(row.columns);
    Column key =
        visit.output().columns().stream()
            .filter(column -> column.settings().isSet("PivotKey"))
            .findFirst()
            .orElseThrow(FlowGraph::damaged);
    visit.output().columns().stream()
        .filter(
            column ->
                column.equals(key)
                    || groups.values().stream()
                        .anyMatch(group -> group.containsKey(column.lineage())))
        .forEach(
            column ->
                row.fields.put(
                    column.lineage(),
                    new Row.Field(
                        row.addColumn(column.name()), column.type(), !column.equals(key))));
    Options spelled = Options.none();
    groups.forEach(
        (name, group) -> {
          Options values = Options.none();
          group.forEach((lineage, field) -> values.with(row.field(lineage).name(), field.name()));
          spelled.with(name, values);
        });
    String keyName = row.field(key.lineage()).name();
    row.steps.add(
        new Step(
            "unpivot",
            Options.none()
                .withAny("keep", keep)
                .with("key", keyName)
                .with("groups", spelled)
                .with("empty", "drop")));
    if (!key.type().isText()) {
      row.steps.add(
          ColumnTypes.step(keyName, ColumnTypes.conversion(DataType.TEXT, key, visit.scope())));
    }
    return visit.onward("unpivot");
  }

  private static void requireExact(Column column, String flags) {
    if (column.settings().number(flags) != 0) {
      throw new Obstacle(
          "Text that is compared loosely",
          "it takes text that differs, as in letter case, for the same; derive a key with UPPER,"
              + " and go by that");
    }
  }
}
