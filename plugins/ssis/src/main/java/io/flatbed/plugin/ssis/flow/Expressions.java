package io.flatbed.plugin.ssis.flow;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.draft.Options;
import io.flatbed.plugin.ssis.draft.Step;
import io.flatbed.plugin.ssis.expression.Formula;
import io.flatbed.plugin.ssis.expression.Parser;
import io.flatbed.plugin.ssis.expression.Syntax;
import io.flatbed.plugin.ssis.expression.Translator;
import io.flatbed.plugin.ssis.expression.Value;
import io.flatbed.plugin.ssis.model.Component.Column;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import io.flatbed.plugin.ssis.scope.Passwords;
import io.flatbed.plugin.ssis.scope.Scope;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates expressions for the rows at one component. */
final class Expressions implements Translator.Surroundings {
  private static final int LONGEST_PATH = 255;

  private final Visit visit;
  private final Translator translator = new Translator(this);
  private final Map<String, Row.Field> used = new HashMap<>();
  private final Map<Template, Row.Field> placeholders = new HashMap<>();
  private String target = "";

  Expressions(Visit visit) {
    this.visit = visit;
  }

  /** Adds a column with a value that Flatbed fills in. */
  static Row.Field set(Visit visit, String wanted, Template text) {
    String name = visit.row().addColumn(wanted);
    visit.row().steps.add(new Step("set", Options.of(name, text)));
    boolean isShort =
        text.placeholders().stream()
            .allMatch(placeholder -> placeholder.matches("file\\..*|time:.*"));
    if (text.placeholders().contains("file.name") && text.toString().contains("\\")) {
      visit.differs(Difference.OLD_FOLDER);
    }
    return new Row.Field(
        name,
        new DataType(Kind.TEXT, isShort ? LONGEST_PATH : 0, 0),
        text.toString().matches("\\$\\{value\\.\\w+}"));
  }

  /** The column that is to get the value names any that is needed on the way. */
  Formula translate(String expression, String column) {
    target =
        expression.matches("(?s)(\\s*\\(DT_W?STR[^)]*\\))?[(\\s]*@\\[[^]]*][)\\s]*") ? column : "";
    used.clear();
    return translator.translate(Parser.parse(expression));
  }

  /** The column that the latest expression is, as it stands. */
  Optional<Row.Field> asColumn(Formula formula) {
    return Optional.ofNullable(used.get(formula.code()));
  }

  /** The columns that the latest expression uses. */
  Set<String> columnsUsed() {
    return used.values().stream().map(Row.Field::name).collect(Collectors.toSet());
  }

  @Override
  public Formula column(String reference) {
    Row row = visit.row();
    return use(
        row.field(
            Stream.concat(
                    row.fields.keySet().stream().filter(reference::equalsIgnoreCase),
                    visit.component().inputs().stream()
                        .flatMap(input -> input.columns().stream())
                        .map(Column::lineage)
                        .filter(
                            lineage -> visit.graph().declared(lineage).name().equals(reference)))
                .findFirst()
                .orElse(reference)));
  }

  @Override
  public Formula variable(String reference) {
    Scope scope = visit.scope();
    Value value;
    try {
      value = scope.adjustable(reference);
    } catch (Obstacle notForPaths) {
      // A step can do more with a loop's file than a path can.
      Syntax own = scope.inlined(new Syntax.VariableName(reference));
      if (own instanceof Syntax.VariableName) {
        throw notForPaths;
      }
      target = "";
      return translator.translate(own);
    }
    Template text = Passwords.refuseIn(value.text());
    if (value.equals(Value.NOW)) {
      return Formula.call("NOW", value.type());
    } else if (value.constant().isPresent()) {
      return Formula.constant(
              text.toString(), value.type().hasDate() ? DataType.TEXT : value.type())
          .parsedAs(value.type());
    }
    String name =
        target.isEmpty() || !value.type().isText()
            ? reference.substring(reference.lastIndexOf(':') + 1)
            : target;
    return use(placeholders.computeIfAbsent(text, any -> set(visit, name, text)))
        .parsedAs(value.type());
  }

  @Override
  public void differs(Difference difference) {
    visit.differs(difference);
  }

  private Formula use(Row.Field field) {
    used.put(field.formula().code(), field);
    return field.formula();
  }
}
