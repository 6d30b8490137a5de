package io.flatbed.plugin.ssis.expression;

import io.flatbed.api.option.Template;
import io.flatbed.plugin.ssis.expression.Syntax.Call;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.sql.SqlScript;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** SQL that an expression puts together. What no placeholder can give, the database works out. */
public final class SqlExpressions {
  private static final Set<String> ALIKE =
      Set.of(
          "SUBSTRING",
          "LEFT",
          "RIGHT",
          "UPPER",
          "LOWER",
          "REVERSE",
          "LTRIM",
          "RTRIM",
          "REPLACE",
          "REPLICATE");

  private record Sql(Template text, DataType type) {}

  private final Evaluator evaluator;

  public SqlExpressions(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** A statement, whose variables have been replaced by their own expressions. */
  public SqlScript statement(Syntax syntax, UnaryOperator<Template> check) {
    Map<String, Template> computed = new HashMap<>();
    return SqlScript.of(check.apply(pieces(syntax, computed)), computed);
  }

  /** A value for a parameter. */
  public Template value(Syntax syntax) {
    return translate(syntax).text();
  }

  private Template pieces(Syntax syntax, Map<String, Template> computed) {
    if (syntax instanceof Call sum && sum.name().equals("+") && sum.arguments().size() == 2) {
      return Texts.concat(pieces(sum.argument(0), computed), pieces(sum.argument(1), computed));
    }
    try {
      return evaluator.evaluate(syntax).text();
    } catch (Obstacle noPlaceholder) {
      String name = "sql:" + computed.size();
      computed.put(name, value(syntax));
      return Texts.placeholder(name);
    }
  }

  private Sql translate(Syntax syntax) {
    if (syntax instanceof Syntax.Cast cast) {
      return cast(translate(cast.operand()), cast.type());
    } else if (syntax instanceof Call call) {
      return call(call);
    }
    Value value = evaluator.evaluate(syntax);
    return new Sql(
        value.type().isNumber()
                && value.constant().filter(text -> text.matches("-?[\\d.]+")).isPresent()
            ? value.text()
            : SqlScript.expression(value.text()),
        value.type());
  }

  private static Sql cast(Sql value, DataType to) {
    if (to.isText()
        && (value.type().isText()
            || value.type().is(DataType.Kind.INTEGER)
            || value.type().is(DataType.Kind.DATE))) {
      return fill(
          "CAST(% AS nvarchar(" + (to.size() == 0 ? 4000 : to.size()) + "))", to, List.of(value));
    } else if (to.is(DataType.Kind.DATE) && value.type().hasDate()) {
      return fill("CAST(% AS date)", to, List.of(value));
    }
    throw Parser.obstacle("a statement cannot take that cast");
  }

  private Sql call(Call call) {
    String name = call.name();
    boolean hasPart = name.matches("DATE(ADD|PART)") && call.argument(0) instanceof Syntax.Constant;
    List<Sql> given = call.arguments().stream().skip(hasPart ? 1 : 0).map(this::translate).toList();
    String part =
        hasPart
            ? DatePart.named(((Syntax.Constant) call.argument(0)).text()).name().replace("_", "")
            : "";
    return switch ((ALIKE.contains(name) ? "" : name) + "/" + given.size()) {
      case "/1", "/2", "/3" ->
          fill(name + "(%" + ", %".repeat(given.size() - 1) + ")", DataType.TEXT, given);
      case "+/2" ->
          fill(
              given.get(0).type().isText() ? "CONCAT(%, %)" : "(% + %)",
              given.get(0).type(),
              given);
      case "-/2", "*/2" -> fill("(% " + name + " %)", given.get(0).type(), given);
      case "LEN/1" -> fill("(LEN(CONCAT(%, N'.')) - 1)", DataType.INTEGER, given);
      case "FINDSTRING/3" -> {
        if (!given.get(2).text().toString().equals("1")) {
          throw Parser.obstacle("it looks for a later occurrence than the first");
        }
        yield fill("CHARINDEX(%, %)", DataType.INTEGER, List.of(given.get(1), given.get(0)));
      }
      case "GETDATE/0" -> fill("GETDATE()", DataType.TIMESTAMP, given);
      case "YEAR/1", "MONTH/1", "DAY/1" -> fill(name + "(%)", DataType.INTEGER, given);
      case "DATEADD/2" -> fill("DATEADD(" + part + ", %, %)", DataType.TIMESTAMP, given);
      case "DATEPART/1" -> fill("DATEPART(" + part + ", %)", DataType.INTEGER, given);
      default -> throw Parser.obstacle("a statement cannot take " + name);
    };
  }

  private static Sql fill(String form, DataType type, List<Sql> arguments) {
    Iterator<Sql> next = arguments.iterator();
    List<Template> pieces = new ArrayList<>();
    for (String piece : form.split("%", -1)) {
      if (!pieces.isEmpty()) {
        pieces.add(next.next().text());
      }
      pieces.add(Texts.literal(piece));
    }
    return new Sql(Texts.concat(pieces.toArray(Template[]::new)), type);
  }
}
