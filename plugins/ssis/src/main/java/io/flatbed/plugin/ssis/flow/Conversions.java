package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.expression.Casts;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import java.util.List;
import java.util.function.Consumer;

/** Data Conversion and Copy Column. */
final class Conversions {
  private Conversions() {}

  static List<Visit.Exit> copy(Visit visit) {
    for (Column column : visit.output().columns()) {
      visit.row().fields.put(column.lineage(), visit.row().field(column.reference("copyColumnId")));
    }
    return visit.onward("nothing, since a column can be used twice");
  }

  static List<Visit.Exit> convert(Visit visit) {
    List<Column> wanted =
        visit.output().columns().stream()
            .filter(column -> visit.isWanted(column.lineage()))
            .toList();
    for (Column column : wanted) {
      String lineage = sourceOf(column);
      boolean isSoleUse =
          visit.graph().takers(lineage) == 1
              && !visit.isWanted(lineage)
              && wanted.stream().map(Conversions::sourceOf).filter(lineage::equals).count() == 1;
      visit.row().fields.put(column.lineage(), converted(visit, lineage, column, isSoleUse));
    }
    return visit.onward("types in map-headers");
  }

  private static Row.Field converted(Visit visit, String lineage, Column to, boolean isSoleUse) {
    Row row = visit.row();
    Row.Field from = row.field(lineage);
    if (to.type().holds(from.type())) {
      return from;
    } else if (from.type().is(Kind.BOOLEAN)
        || (to.type().is(Kind.BOOLEAN) && from.type().isNumber())) {
      return row.derive(
          row.addColumn(to.name()), Casts.apply(from.formula(), to.type(), visit::differs));
    } else if (from.type().isText() != to.type().isText()) {
      visit.differs(from.type().isText() ? Difference.EMPTY_CONVERTED : Difference.NUMBER_AS_TEXT);
    }
    Options conversion = ColumnTypes.conversion(from.type(), to, visit.scope());
    boolean keepsEmptyText = to.type().isText() && from.type().isText() && !from.nullable();
    conversion.withIf(keepsEmptyText, "default", "");
    // Rows that a filter takes out need not convert.
    Consumer<Options> atSource =
        isSoleUse && row.isWhole() ? visit.route().retypable.get(lineage) : null;
    String name = from.name();
    if (atSource != null) {
      atSource.accept(conversion);
    } else {
      if (!isSoleUse || !row.owns(lineage)) {
        name = row.derive(row.addColumn(to.name()), from.formula()).name();
      }
      row.steps.add(ColumnTypes.step(name, conversion));
    }
    return new Row.Field(
        name,
        to.type(),
        !keepsEmptyText && (from.nullable() || from.type().isText() || to.ignoresErrors()));
  }

  private static String sourceOf(Column column) {
    return column.reference("SourceInputColumnLineageID");
  }
}
