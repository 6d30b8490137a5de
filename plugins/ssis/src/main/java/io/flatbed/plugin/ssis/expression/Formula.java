package io.flatbed.plugin.ssis.expression;

import static java.util.stream.Collectors.joining;

import io.flatbed.plugin.ssis.model.DataType;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An expression of Flatbed, with what is known of its value.
 *
 * @param nullIf it is null exactly if one of these is
 */
public record Formula(String code, DataType type, Set<String> nullIf, Binding binding) {
  private static final int LONGEST = 20_000;
  private static final Pattern BARE_NAME =
      Pattern.compile("(?!(?i:true|false|null|pi|e)$)[A-Za-z][A-Za-z0-9_]*");

  /** How tightly its outermost operator binds. */
  public enum Binding {
    OR,
    AND,
    COMPARISON,
    SUM,
    PRODUCT,
    ATOM
  }

  public Formula {
    if (code.length() > LONGEST) {
      throw Parser.obstacle("it would be too long");
    }
  }

  public static Formula column(String name, DataType type, boolean nullable) {
    String word = name.replaceAll("(?<=[A-Za-z])[ -]|[ -](?=[A-Za-z])", "_");
    return whole(
        BARE_NAME.matcher(word).matches() ? word : "COLUMN(" + quoted(name) + ")", type, nullable);
  }

  public static Formula constant(String text, DataType type) {
    if (type.isText()) {
      return whole(
          quoted(text), new DataType(DataType.Kind.TEXT, Math.max(1, text.length()), 0), false);
    } else if (!text.matches("-?\\d+(\\.\\d+)?|true|false")) {
      throw Parser.obstacle("a constant in it is no text, number or boolean");
    }
    return new Formula(text, type, Set.of(), text.startsWith("-") ? Binding.SUM : Binding.ATOM);
  }

  /** A call or a name, whose nulls have no simpler cause. */
  public static Formula whole(String code, DataType type, boolean nullable) {
    return new Formula(code, type, nullable ? Set.of(code) : Set.of(), Binding.ATOM);
  }

  /** A call that gives null for any null. */
  public static Formula call(String function, DataType type, Formula... arguments) {
    return new Formula(
        Stream.of(arguments).map(Formula::code).collect(joining(", ", function + "(", ")")),
        type,
        nullsOf(arguments),
        Binding.ATOM);
  }

  public static Formula integer(long number) {
    return constant(Long.toString(number), DataType.INTEGER);
  }

  public static Formula text(String text) {
    return constant(text, DataType.TEXT);
  }

  /** An operation that gives null for any null. */
  public Formula infix(String operator, Formula right, DataType result) {
    Binding outer =
        switch (operator) {
          case "||" -> Binding.OR;
          case "&&" -> Binding.AND;
          case "+", "-" -> Binding.SUM;
          case "*", "/", "%" -> Binding.PRODUCT;
          default -> Binding.COMPARISON;
        };
    boolean isLogic = outer.compareTo(Binding.AND) <= 0;
    String code =
        operand(binding.compareTo(outer) < 0 || (binding == outer && outer == Binding.COMPARISON))
            + " "
            + operator
            + " "
            + right.operand(right.binding.compareTo(outer) < (isLogic ? 0 : 1));
    Set<String> nulls = nullsOf(this, right);
    return new Formula(code, result, isLogic && !nulls.isEmpty() ? Set.of(code) : nulls, outer);
  }

  public Formula and(Formula right) {
    return infix("&&", right, DataType.BOOLEAN);
  }

  public Formula or(Formula right) {
    return infix("||", right, DataType.BOOLEAN);
  }

  public Formula not() {
    return new Formula(
        binding == Binding.ATOM && code.startsWith("!")
            ? code.substring(1)
            : "!" + operand(binding != Binding.ATOM),
        DataType.BOOLEAN,
        nullIf,
        Binding.ATOM);
  }

  public Formula isNull() {
    return nullIf.stream()
        .map(cause -> whole("IS_NULL(" + cause + ")", DataType.BOOLEAN, false))
        .reduce(Formula::or)
        .orElse(constant("false", DataType.BOOLEAN));
  }

  public boolean isNullable() {
    return !nullIf.isEmpty();
  }

  public Formula as(DataType other) {
    return new Formula(code, other, nullIf, binding);
  }

  /** The value of text that Flatbed itself has spelled. */
  public Formula parsedAs(DataType other) {
    if (!type.isText() || other.isText()) {
      return this;
    }
    return other.is(DataType.Kind.BOOLEAN)
        ? infix("==", text("true"), other)
        : call(
            other.isNumber() ? "NUMBER" : other.is(DataType.Kind.DATE) ? "DATE" : "TIMESTAMP",
            other,
            this);
  }

  private String operand(boolean bracketed) {
    return bracketed ? "(" + code + ")" : code;
  }

  static Set<String> nullsOf(Formula... formulas) {
    return Stream.of(formulas)
        .flatMap(formula -> formula.nullIf.stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t")
        + '"';
  }
}
