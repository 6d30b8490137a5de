package io.flatbed.plugin.ssis.expression;

import io.flatbed.api.data.Type;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import java.util.Locale;
import java.util.function.Consumer;

/** SSIS's conversions, as expressions of Flatbed. */
public final class Casts {
  /** A result with any number of decimals. */
  public static final DataType UNROUNDED =
      new DataType(Kind.DECIMAL, Type.MOST_DIGITS, Type.MOST_DIGITS);

  private Casts() {}

  public static Formula apply(Formula value, DataType to, Consumer<Difference> differs) {
    DataType from = value.type();
    if (to.holds(from) || (to.is(Kind.GUID) && from.isText())) {
      return to.isText() ? value : value.as(to);
    } else if (value.code().equals("NULL")) {
      return value.as(to);
    } else if (to.isText()) {
      return toText(value, to, differs);
    } else if (to.isNumber() && (from.isNumber() || from.isText() || from.is(Kind.BOOLEAN))) {
      return toNumber(value, to, differs);
    } else if (to.is(Kind.BOOLEAN) && from.isNumber()) {
      return value.infix("!=", Formula.integer(0), to);
    } else if (to.is(Kind.DATE) && from.is(Kind.TIMESTAMP)) {
      return Formula.call("DATE", to, value);
    } else if (to.is(Kind.DATE) && from.isText()) {
      return fromText("DATE", to, value, differs);
    } else if (to.is(Kind.TIMESTAMP) && from.is(Kind.DATE)) {
      return Formula.call("TIMESTAMP", to, value);
    } else if (to.is(Kind.TIMESTAMP) && from.isText()) {
      return fromText("TIMESTAMP", to, value, differs);
    }
    throw Parser.obstacle(
        "it converts %s to %s in its midst"
            .formatted(from.kind(), to.kind())
            .toLowerCase(Locale.ROOT));
  }

  /** The type that holds the values of two. */
  static DataType wider(DataType one, DataType other) {
    if (one.isText() && other.isText()) {
      return one.holds(other) ? one : other;
    } else if (one.isFixedPoint() && other.isFixedPoint()) {
      return new DataType(Kind.DECIMAL, Type.MOST_DIGITS, Math.max(one.scale(), other.scale()));
    }
    return one.kind().compareTo(other.kind()) >= 0 ? one : other;
  }

  /** A cast cuts text without a word. */
  private static Formula toText(Formula value, DataType to, Consumer<Difference> differs) {
    DataType from = value.type();
    if (from.isText()) {
      return Formula.call("LEFT", to, value, Formula.integer(to.size()));
    } else if (from.is(Kind.BOOLEAN)) {
      return choose(value, Formula.text("True"), Formula.text("False"), to);
    } else if (!from.is(Kind.INTEGER) && !from.is(Kind.DATE)) {
      differs.accept(Difference.NUMBER_AS_TEXT);
    }
    Formula text = Formula.call("TEXT", to, value);
    return from.hasDate()
            && to.size() > 0
            && to.size() < (from.is(Kind.DATE) ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss").length()
        ? Formula.call("LEFT", to, text, Formula.integer(to.size()))
        : text;
  }

  private static Formula toNumber(Formula value, DataType to, Consumer<Difference> differs) {
    DataType from = value.type();
    if (from.is(Kind.BOOLEAN)) {
      return choose(value, Formula.integer(-1), Formula.integer(0), to);
    }
    Formula number = from.isText() ? fromText("NUMBER", UNROUNDED, value, differs) : value;
    if (from.is(Kind.INTEGER)) {
      return number.as(to);
    } else if (to.isFloating() || (from.isFixedPoint() && from.scale() <= to.scale())) {
      return number;
    }
    differs.accept(Difference.EXTRA_DECIMALS);
    boolean rounds = to.is(Kind.INTEGER) || to.is(Kind.MONEY) || from.isFloating();
    return Formula.call(rounds ? "ROUND" : "TRUNC", to, number, Formula.integer(to.scale()));
  }

  /** Empty text gives null. */
  private static Formula fromText(
      String function, DataType to, Formula text, Consumer<Difference> differs) {
    boolean isConstant = text.code().startsWith("\"");
    if (!isConstant) {
      differs.accept(Difference.EMPTY_CONVERTED);
    }
    return Formula.whole(Formula.call(function, to, text).code(), to, !isConstant);
  }

  private static Formula choose(
      Formula condition, Formula whenTrue, Formula whenFalse, DataType type) {
    Formula choice = Formula.call("IF", type, condition, whenTrue, whenFalse);
    return condition.isNullable()
        ? Formula.whole(
            "IF(" + condition.isNull().code() + ", NULL, " + choice.code() + ")", type, true)
        : choice;
  }
}
