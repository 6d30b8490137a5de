package io.flatbed.plugin.ssis.flow;

import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Casts;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Derived Column and Character Map, whose expressions all see the row as it came in. */
final class DerivedColumns {
  private static final Pattern MAY_FAIL =
      Pattern.compile("\\b(NUMBER|DATE|TIMESTAMP)\\((?!NOW|\")| [/%] (?![1-9])");
  private static final int LOWER_CASE = 0x100;
  private static final int UPPER_CASE = 0x200;
  private static final int LINGUISTIC_CASING = 0x1000000;

  /** A column's new value, and what that is made of. */
  private record Change(
      Column column, Formula formula, Set<String> reads, Optional<Row.Field> copied) {}

  private DerivedColumns() {}

  static List<Visit.Exit> derive(Visit visit) {
    return apply(
        visit,
        column ->
            column
                .settings()
                .text(
                    column.settings().text("Expression").isBlank()
                        ? "FriendlyExpression"
                        : "Expression"));
  }

  static List<Visit.Exit> mapCharacters(Visit visit) {
    return apply(
        visit,
        column -> {
          int flags = column.settings().number("MapFlags") & ~LINGUISTIC_CASING;
          if (flags != LOWER_CASE && flags != UPPER_CASE) {
            throw new Obstacle(
                "Character Map",
                "it does more than change letter case; do that with REPLACE, or in SQL");
          }
          String lineage =
              column.isReplaced() ? column.lineage() : column.reference("InputColumnLineageId");
          return (flags == LOWER_CASE ? "LOWER" : "UPPER")
              + (lineage.matches("\\d+") ? "(#" + lineage : "(#{" + lineage + "}")
              + ")";
        });
  }

  private static List<Visit.Exit> apply(Visit visit, Function<Column, String> expressionOf) {
    Row row = visit.row();
    Expressions expressions = new Expressions(visit);
    List<Change> changes = new ArrayList<>();
    for (Column given :
        Stream.concat(
                visit.output().columns().stream(),
                visit.input().columns().stream().filter(Column::isReplaced))
            .toList()) {
      if (visit.isWanted(given.lineage())) {
        Column declared = visit.graph().declared(given.lineage());
        Column column =
            new Column(
                given.id(), given.lineage(), declared.name(), declared.type(), given.settings());
        Formula formula =
            fitted(expressions.translate(expressionOf.apply(given), column.name()), column, visit);
        changes.add(
            new Change(column, formula, expressions.columnsUsed(), expressions.asColumn(formula)));
      }
    }
    visit.forgetUnwanted();
    int stepsBefore = row.steps.size();
    for (int index = 0; index < changes.size(); index++) {
      Change change = changes.get(index);
      Column column = change.column();
      if (change.copied().isPresent()) {
        Row.Field same = change.copied().get();
        row.fields.put(
            column.lineage(), new Row.Field(same.name(), change.formula().type(), same.nullable()));
      } else if (column.isReplaced()) {
        String name = row.field(column.lineage()).name();
        row.replace(
            column.lineage(),
            change.formula(),
            !visit.mayRejoin()
                && changes.stream()
                    .skip(index + 1L)
                    .noneMatch(later -> later.reads().contains(name)));
      } else {
        row.fields.put(
            column.lineage(), row.derive(row.addColumn(column.name()), change.formula()));
      }
    }
    changes.forEach(change -> holdToType(change, visit));
    return visit.onward(
        row.steps.size() > stepsBefore
            ? "derive"
            : changes.isEmpty()
                ? "nothing, since nothing uses its columns"
                : "a column that was there already, or set");
  }

  private static Formula fitted(Formula formula, Column column, Visit visit) {
    boolean keepsText =
        column.type().isText() && formula.type().isText() && !column.ignoresTruncation();
    Formula fitted = keepsText ? formula : Casts.apply(formula, column.type(), visit::differs);
    if (column.ignoresErrors() && MAY_FAIL.matcher(fitted.code()).find()) {
      throw new Obstacle(
          "An error that is ignored",
          "it makes null of a value that its expression fails at; convert that column first, in"
              + " map-headers with invalid: empty");
    }
    return fitted;
  }

  /** A float has only so many digits, and text that is too long was an error. */
  private static void holdToType(Change change, Visit visit) {
    Row row = visit.row();
    DataType type = change.column().type();
    Row.Field field = row.field(change.column().lineage());
    if (type.isFloating() && field.type().equals(Casts.UNROUNDED)) {
      row.steps.add(
          ColumnTypes.step(field.name(), Options.of("type", "float").with("excess", "round")));
      row.fields.put(
          change.column().lineage(), new Row.Field(field.name(), type, field.nullable()));
    } else if (type.isText()
        && !type.holds(field.type())
        && (field.type().size() > 0 || visit.component().redirects())
        && !change.formula().code().equals("NULL")) {
      row.steps.add(
          new Step("check", Options.of(field.name(), Options.of("max-length", type.size()))));
    }
  }
}
