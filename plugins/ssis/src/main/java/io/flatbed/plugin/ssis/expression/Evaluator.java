package io.flatbed.plugin.ssis.expression;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.option.Template;
import io.flatbed.api.option.Template.Literal;
import io.flatbed.api.option.Template.Part;
import io.flatbed.api.option.Template.Placeholder;
import io.flatbed.plugin.ssis.expression.Syntax.Call;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import io.flatbed.plugin.ssis.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out an expression that sees no row. The time and a loop's file stay placeholders, through
 * the usual ways of putting them into a name.
 */
public final class Evaluator {
  private static final int LONGEST = 1 << 20;
  private static final String TIME = "time:";

  private static final Pattern NEIGHBOURS =
      Pattern.compile(
          "(?<!\\$)\\$\\{time:([^}]*(?<=([^}])))}(?!\\$\\{time:\\2)([-_.: ]?)\\$\\{time:");

  private final Function<String, Value> variables;

  private final String mask;

  /** The mask is that of the files in the loop, if there is one. */
  public Evaluator(Function<String, Value> variables, String mask) {
    this.mask = mask;
    this.variables = variables;
  }

  public Value evaluate(Syntax syntax) {
    if (syntax instanceof Syntax.Constant constant) {
      return new Value(Texts.literal(constant.text()), constant.type());
    } else if (syntax instanceof Syntax.VariableName variable) {
      return variables.apply(variable.reference());
    } else if (syntax instanceof Syntax.Cast cast) {
      return cast(evaluate(cast.operand()), cast.type());
    } else if (syntax instanceof Call call) {
      Value value = call(call);
      if (value.text().toString().length() > LONGEST) {
        throw Parser.obstacle("its value is too long");
      }
      return value;
    }
    throw unknown("a null or a column");
  }

  private static Value cast(Value value, DataType type) {
    if (type.isText() && !value.type().is(DataType.Kind.BOOLEAN) && !value.type().isFloating()) {
      Value text = new Value(value.text(), DataType.TEXT);
      return type.size() > 0 && hasKnownWidth(text) ? part(text, 0, type.size()) : text;
    } else if (type.is(DataType.Kind.DATE) && value.equals(Value.NOW)) {
      return new Value(Texts.placeholder(TIME + "yyyy-MM-dd"), type);
    } else if (type.kind() == value.type().kind()) {
      return value;
    }
    throw unknown("that cast");
  }

  private Value call(Call call) {
    List<Value> values = call.arguments().stream().map(this::evaluate).toList();
    return switch (call.name() + "/" + values.size()) {
      case "GETDATE/0" -> Value.NOW;
      case "+/2" ->
          values.get(0).type().isText()
              ? concat(values.get(0).text(), values.get(1).text())
              : integer(number(values.get(0)) + number(values.get(1)));
      case "-/2" -> integer(number(values.get(0)) - number(values.get(1)));
      case "YEAR/1", "MONTH/1", "DAY/1" -> datePart(call.name(), values.get(0));
      case "DATEPART/2" -> datePart(constant(values.get(0)), values.get(1));
      case "LEFT/2" -> part(values.get(0), 0, number(values.get(1)));
      case "SUBSTRING/3" -> part(values.get(0), number(values.get(1)) - 1, number(values.get(2)));
      case "RIGHT/2" -> right(values.get(0), number(values.get(1)));
      case "REPLACE/3" -> replace(values.get(0), constant(values.get(1)), constant(values.get(2)));
      case "LEN/1" -> integer(constant(values.get(0)).length());
      case "UPPER/1" -> Value.of(constant(values.get(0)).toUpperCase(Locale.ROOT));
      case "LOWER/1" -> Value.of(constant(values.get(0)).toLowerCase(Locale.ROOT));
      case "TRIM/1" -> Value.of(constant(values.get(0)).strip());
      default -> throw unknown(call.name());
    };
  }

  /** Parts of the time that follow each other make one pattern. */
  private static Value concat(Template left, Template right) {
    return new Value(
        Template.parse(
            NEIGHBOURS.matcher(Texts.spell(Texts.concat(left, right))).replaceAll("\\${time:$1$3")),
        DataType.TEXT);
  }

  private static Value datePart(String part, Value date) {
    if (!date.equals(Value.NOW)) {
      throw unknown("a part of another day than today");
    }
    return new Value(
        Texts.placeholder(TIME + DatePart.named(part).letters().orElseThrow(() -> unknown(part))),
        DataType.INTEGER);
  }

  /** It mostly pads a part of the date with a zero. */
  private static Value right(Value value, long count) {
    Matcher padded =
        Pattern.compile("0+\\$\\{time:([MdHms])}|\\$\\{time:(y)yyy}")
            .matcher(Texts.spell(value.text()));
    if (count == 2 && padded.matches()) {
      return time(requireNonNullElse(padded.group(1), "y").repeat(2));
    }
    int width = pattern(value).orElseGet(() -> constant(value)).length();
    return part(value, Math.max(0, width - count), count);
  }

  private static Value part(Value value, long from, long count) {
    Optional<String> pattern = pattern(value);
    String text = pattern.orElseGet(() -> constant(value));
    if (from < 0 || count < 0) {
      throw unknown("a part before the start");
    }
    String part =
        text.substring(
            (int) Math.min(from, text.length()), (int) Math.min(from + count, text.length()));
    if (pattern.isPresent() && !(isFixedWidth(part) && (from == 2 || !part.matches("yy(?!y).*")))) {
      throw unknown("that part of the time");
    }
    return pattern.isPresent() ? time(part) : Value.of(part);
  }

  private Value replace(Value value, String old, String replacement) {
    if ((long) replacement.length() * value.text().toString().length() > 16L * LONGEST) {
      throw Parser.obstacle("its value is too long");
    }
    List<Part> parts = new ArrayList<>();
    for (Part part : value.text().parts()) {
      String name = part instanceof Placeholder placeholder ? placeholder.name() : "";
      if (part instanceof Literal literal) {
        parts.add(old.isEmpty() ? part : new Literal(literal.text().replace(old, replacement)));
      } else if (name.startsWith(TIME) && old.matches("[-: ]") && replacement.matches("[-_. ]?")) {
        parts.add(new Placeholder(TIME + name.substring(TIME.length()).replace(old, replacement)));
      } else if (name.equals("file.name")
          && mask.endsWith(old)
          && old.matches("\\.\\p{Alpha}{3,4}")) {
        parts.addAll(List.of(new Placeholder("file.stem"), new Literal(replacement)));
      } else if (old.contains("\\") && !name.startsWith("value.")) {
        parts.add(part);
      } else {
        throw unknown("REPLACE in a changing value");
      }
    }
    return new Value(Texts.join(parts), DataType.TEXT);
  }

  private static boolean hasKnownWidth(Value value) {
    return value.constant().isPresent() || pattern(value).isPresent();
  }

  /** That of a value that is the time alone, if each of its letters gives one character. */
  private static Optional<String> pattern(Value value) {
    return value.text().placeholders().stream()
        .filter(name -> value.text().parts().size() == 1 && name.startsWith(TIME))
        .map(name -> name.substring(TIME.length()))
        .filter(Evaluator::isFixedWidth)
        .findFirst();
  }

  private static boolean isFixedWidth(String pattern) {
    return pattern.matches("(?:yy|MM|dd|HH|mm|ss|[-_:. ])++");
  }

  private static Value time(String pattern) {
    return new Value(Texts.placeholder(TIME + pattern), DataType.TEXT);
  }

  private static Value integer(long number) {
    return new Value(Texts.literal(Long.toString(number)), DataType.INTEGER);
  }

  private static long number(Value value) {
    return value
        .constant()
        .filter(text -> text.matches("-?\\d{1,15}"))
        .map(Long::parseLong)
        .orElseThrow(() -> unknown("arithmetic"));
  }

  private static String constant(Value value) {
    return value.constant().orElseThrow(() -> unknown("a function of a changing value"));
  }

  private static Obstacle unknown(String what) {
    return Parser.obstacle("a path or a statement cannot take " + what);
  }
}
