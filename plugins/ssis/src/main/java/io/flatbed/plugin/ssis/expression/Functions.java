package io.flatbed.plugin.ssis.expression;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Type;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.expression.Syntax.Call;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import java.util.List;
import java.util.function.Consumer;

/** Translates one call of a function. */
record Functions(Call call, List<Formula> arguments, Consumer<Difference> differs) {
  private static final DataType INTEGER = DataType.INTEGER;

  /** Each argument is translated once, however often it is used. */
  static Formula translate(Call call, Translator translator, Consumer<Difference> differs) {
    int formulas =
        call.name().equals("TOKEN")
            ? Math.min(1, call.arguments().size())
            : call.arguments().size();
    return new Functions(
            call,
            call.arguments().subList(0, formulas).stream().map(translator::translate).toList(),
            differs)
        .translate();
  }

  private Formula translate() {
    String name = call.name();
    return switch (name) {
      case "ISNULL" -> argument(0).isNull();
      case "REPLACENULL" ->
          coalesce(
              argument(0),
              Casts.apply(
                  argument(1),
                  argument(0).type().isText() ? DataType.TEXT : argument(0).type(),
                  differs));
      case "UPPER", "LOWER", "REVERSE", "ABS" -> ofOne(name);
      case "TRIM", "LTRIM", "RTRIM" -> {
        differs.accept(Difference.TRIM);
        yield ofOne(name);
      }
      case "LEN" -> Formula.call("LENGTH", INTEGER, argument(0));
      case "LEFT", "RIGHT" -> Formula.call(name, partOf(1), argument(0), argument(1));
      case "SUBSTRING" -> Formula.call(name, partOf(2), argument(0), argument(1), argument(2));
      case "REPLACE" -> Formula.call(name, DataType.TEXT, argument(0), argument(1), argument(2));
      case "REPLICATE" -> Formula.call("REPEAT", DataType.TEXT, argument(0), argument(1));
      case "FINDSTRING" -> {
        require(constant(2).equals("1"), "it looks for a later occurrence than the first");
        yield Formula.call("INDEX_OF", INTEGER, argument(0), argument(1));
      }
      case "TOKEN" -> token();
      case "CEILING", "FLOOR" -> Formula.call(name, INTEGER, argument(0)).as(argument(0).type());
      case "ROUND" -> {
        require(constant(1).matches("\\d\\d?"), "it rounds to a changing number of decimals");
        yield argument(0).type().is(Kind.INTEGER)
            ? argument(0)
            : Formula.call(
                name,
                new DataType(Kind.DECIMAL, Type.MOST_DIGITS, Integer.parseInt(constant(1))),
                argument(0),
                argument(1));
      }
      case "SQUARE" -> argument(0).infix("*", argument(0), Casts.UNROUNDED);
      case "GETDATE" -> {
        differs.accept(Difference.NOW);
        yield Formula.call("NOW", DataType.TIMESTAMP);
      }
      case "YEAR", "MONTH", "DAY" -> Formula.call(name, INTEGER, argument(0));
      case "DATEPART" -> datePart(DatePart.named(constant(0)), argument(1));
      case "DATEADD" -> dateAdd(DatePart.named(constant(0)), argument(1), argument(2));
      case "DATEDIFF" -> dateDiff(DatePart.named(constant(0)), argument(1), argument(2));
      default -> throw Parser.obstacle("it uses " + name);
    };
  }

  private Formula ofOne(String function) {
    Formula argument = argument(0);
    return Formula.call(function, argument.type(), argument);
  }

  private static Formula coalesce(Formula value, Formula otherwise) {
    DataType type = Casts.wider(value.type(), otherwise.type());
    return value.isNullable()
        ? Formula.whole(
            Formula.call("COALESCE", type, value, otherwise).code(), type, otherwise.isNullable())
        : value;
  }

  private DataType partOf(int length) {
    return call.argument(length) instanceof Syntax.Constant count
            && count.text().matches("\\d{1,4}")
        ? new DataType(Kind.TEXT, Integer.parseInt(count.text()), 0)
        : DataType.TEXT;
  }

  /** TOKEN passes over empty tokens, and gives empty text for one that is not there. */
  private Formula token() {
    String delimiters =
        constant(1)
            .codePoints()
            .mapToObj(letter -> "\\x{" + Integer.toHexString(letter) + "}")
            .collect(joining());
    boolean isLast =
        call.argument(2).equals(new Call("TOKENCOUNT", call.arguments().subList(0, 2)));
    require(
        !delimiters.isEmpty() && (isLast || constant(2).matches("[1-9]\\d?")),
        "it takes a token that may be any");
    String pattern =
        isLast
            ? "([^%s]+)[%1$s]*$".formatted(delimiters)
            : "^[%s]*(?:[^%1$s]+[%1$s]+){%d}([^%1$s]+)"
                .formatted(delimiters, Integer.parseInt(constant(2)) - 1);
    Formula text = argument(0);
    String token = "COALESCE(EXTRACT(%s, \"%s\"), \"\")".formatted(text.code(), pattern);
    return new Formula(
        text.isNullable() ? "IF(" + text.isNull().code() + ", NULL, " + token + ")" : token,
        text.type(),
        text.nullIf(),
        Formula.Binding.ATOM);
  }

  private static Formula datePart(DatePart part, Formula date) {
    return switch (part) {
      case YEAR, MONTH, DAY -> Formula.call(part.name(), INTEGER, date);
      case QUARTER ->
          Formula.call(
              "CEILING",
              INTEGER,
              Formula.call("MONTH", INTEGER, date).infix("/", Formula.integer(3), INTEGER));
      case WEEKDAY ->
          Formula.call("WEEKDAY", INTEGER, date)
              .infix("%", Formula.integer(7), INTEGER)
              .infix("+", Formula.integer(1), INTEGER);
      case DAY_OF_YEAR -> dayOfYear(dateOf(date));
      case HOUR, MINUTE, SECOND -> {
        require(!date.type().is(Kind.DATE), "it takes the time of a date");
        yield timePart(
            date, 3 * List.of(DatePart.HOUR, DatePart.MINUTE, DatePart.SECOND).indexOf(part));
      }
      case WEEK -> throw Parser.obstacle("it counts weeks");
    };
  }

  private static Formula dayOfYear(Formula date) {
    Formula one = Formula.integer(1);
    Formula firstOfMonth =
        Formula.call(
            "ADD_DAYS", date.type(), date, one.infix("-", datePart(DatePart.DAY, date), INTEGER));
    Formula newYear =
        Formula.call(
            "ADD_MONTHS",
            date.type(),
            firstOfMonth,
            one.infix("-", datePart(DatePart.MONTH, date), INTEGER));
    return Formula.call("DAYS_BETWEEN", INTEGER, newYear, date).infix("+", one, INTEGER);
  }

  private static Formula timePart(Formula time, int offset) {
    Formula clock = Formula.call("FORMAT", DataType.TEXT, time, Formula.text("HH:mm:ss"));
    return Formula.call(
        "TRUNC",
        INTEGER,
        Formula.call(
            "SUBSTRING", DataType.TEXT, clock, Formula.integer(offset + 1L), Formula.integer(2)));
  }

  /** Flatbed adds to dates alone, so a time of day is put back on. */
  private static Formula dateAdd(DatePart part, Formula count, Formula start) {
    int factor =
        switch (part) {
          case DAY, DAY_OF_YEAR, WEEKDAY, MONTH -> 1;
          case WEEK -> 7;
          case QUARTER -> 3;
          case YEAR -> 12;
          case HOUR, MINUTE, SECOND -> throw Parser.obstacle("it adds to the time of day");
        };
    Formula day =
        Formula.call(
            part.compareTo(DatePart.MONTH) <= 0 ? "ADD_MONTHS" : "ADD_DAYS",
            DataType.of(Kind.DATE),
            dateOf(start),
            factor == 1 ? count : count.infix("*", Formula.integer(factor), INTEGER));
    if (start.type().is(Kind.DATE)) {
      return day;
    }
    require(start.type().is(Kind.TIMESTAMP), "it adds to what is no date");
    return Formula.call(
        "TIMESTAMP",
        DataType.TIMESTAMP,
        Formula.call(
            "CONCAT",
            DataType.TEXT,
            day,
            Formula.call(
                "SUBSTRING",
                DataType.TEXT,
                Formula.call("TEXT", DataType.TEXT, start),
                Formula.integer(11),
                Formula.integer(20))));
  }

  /** It counts the borders that lie between. */
  private static Formula dateDiff(DatePart part, Formula from, Formula to) {
    Formula years = datePart(DatePart.YEAR, to).infix("-", datePart(DatePart.YEAR, from), INTEGER);
    return switch (part) {
      case DAY, DAY_OF_YEAR -> Formula.call("DAYS_BETWEEN", INTEGER, dateOf(from), dateOf(to));
      case YEAR -> years;
      case MONTH ->
          years
              .infix("*", Formula.integer(12), INTEGER)
              .infix("+", datePart(part, to), INTEGER)
              .infix("-", datePart(part, from), INTEGER);
      default -> throw Parser.obstacle("it counts other units than days, months or years");
    };
  }

  private static Formula dateOf(Formula moment) {
    return moment.type().is(Kind.DATE)
        ? moment
        : Formula.call("DATE", DataType.of(Kind.DATE), moment);
  }

  private Formula argument(int index) {
    require(index < arguments.size(), call.name() + " lacks an argument");
    return arguments.get(index);
  }

  private String constant(int index) {
    return call.argument(index) instanceof Syntax.Constant constant ? constant.text() : "";
  }

  private static void require(boolean known, String fact) {
    if (!known) {
      throw Parser.obstacle(fact);
    }
  }
}
