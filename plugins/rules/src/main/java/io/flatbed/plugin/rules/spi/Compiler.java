package io.flatbed.plugin.rules.spi;

import com.ezylang.evalex.parser.ASTNode;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Turns a parsed expression into a {@link Term}, operator by operator. */
final class Compiler {
  private static final int MOST_LITERAL_DIGITS = 400;
  private static final int DIGITS_OF_A_LONG = 18;

  private final Schema input;
  private final Coercion coercion;
  private final IdentityHashMap<ASTNode, Term> given;

  Compiler(Schema input, Coercion coercion, IdentityHashMap<ASTNode, Term> given) {
    this.given = given;
    this.input = input;
    this.coercion = coercion;
  }

  Term compile(ASTNode node) {
    Term known = given.get(node);
    if (known != null) {
      return known;
    }
    String text = node.getToken().getValue();
    List<Term> operands = new ArrayList<>();
    for (ASTNode parameter : node.getParameters()) {
      operands.add(compile(parameter));
    }
    return switch (node.getToken().getType()) {
      case NUMBER_LITERAL -> number(text);
      case STRING_LITERAL -> Term.literal(Type.Kind.TEXT, Backslashes.unescape(text));
      case VARIABLE_OR_CONSTANT -> word(text);
      case PREFIX_OPERATOR ->
          text.equals("!") ? not(operands.get(0)) : arithmetic(text, number("0"), operands.get(0));
      case INFIX_OPERATOR -> infix(text, operands.get(0), operands.get(1));
      case FUNCTION ->
          Functions.compile(
              new Call(
                  text.toUpperCase(Locale.ROOT),
                  operands,
                  node.getParameters().stream()
                      .map(parameter -> parameter.getToken().getValue())
                      .toList(),
                  input,
                  coercion));
      default -> throw new PipelineException(text + " cannot be used in an expression");
    };
  }

  private static Term number(String text) {
    if (!text.matches("[\\d.]{1," + MOST_LITERAL_DIGITS + "}([eE][-+]?\\d\\d?)?")) {
      throw new PipelineException(text + " is not a decimal number");
    }
    return Term.literal(
        text.matches("\\d+") ? Type.Kind.INTEGER : Type.Kind.DECIMAL, new BigDecimal(text));
  }

  private Term word(String word) {
    return switch (word.toUpperCase(Locale.ROOT)) {
      case "TRUE", "FALSE" -> Term.literal(Type.Kind.BOOLEAN, Boolean.valueOf(word));
      case "NULL" -> Term.NULL;
      default -> Term.of(input.column(word));
    };
  }

  private Term infix(String operator, Term left, Term right) {
    return switch (operator) {
      case "&&" -> junction(false, left, right);
      case "||" -> junction(true, left, right);
      case "==", "=" -> comparison(operator, left, right, order -> order == 0);
      case "!=", "<>" -> comparison(operator, left, right, order -> order != 0);
      case "<" -> comparison(operator, left, right, order -> order < 0);
      case "<=" -> comparison(operator, left, right, order -> order <= 0);
      case ">" -> comparison(operator, left, right, order -> order > 0);
      case ">=" -> comparison(operator, left, right, order -> order >= 0);
      default -> arithmetic(operator, left, right);
    };
  }

  private Term not(Term operand) {
    return Term.strict(
        "!" + operand.name(),
        Type.Kind.BOOLEAN,
        List.of(coercion.to(Type.Kind.BOOLEAN, operand)),
        values -> !(Boolean) values.get(0));
  }

  /** As in SQL, one decisive side settles it even if the other is unknown. */
  private Term junction(Boolean decisive, Term left, Term right) {
    Term first = coercion.to(Type.Kind.BOOLEAN, left);
    Term second = coercion.to(Type.Kind.BOOLEAN, right);
    return new Term(
        "the condition",
        Type.Kind.BOOLEAN,
        Term.Origin.COMPUTED,
        left.absent() && right.absent(),
        row -> {
          Object one = first.of(row);
          Object other = decisive.equals(one) ? one : second.of(row);
          return decisive.equals(other) || one != null ? other : null;
        });
  }

  private Term comparison(String operator, Term left, Term right, IntPredicate holds) {
    if (left.equals(Term.NULL) || right.equals(Term.NULL)) {
      throw new PipelineException("a comparison with NULL is never true; use IS_NULL(...)");
    }
    if (holds.test(-1) != holds.test(1)) {
      refuseTwoTextColumns(operator, left, right);
    }
    return Term.strict(
        "the comparison",
        Type.Kind.BOOLEAN,
        coercion.alike(List.of(left, right)),
        values -> holds.test(Coercion.compare(values.get(0), values.get(1))));
  }

  private Term arithmetic(String operator, Term left, Term right) {
    String name = left.name() + " " + operator + " " + right.name();
    if (operator.equals("+") && left.kind() == Type.Kind.TEXT && right.kind() == Type.Kind.TEXT) {
      refuseTwoTextColumns(operator, left, right);
      return Term.strict(
          name,
          Type.Kind.TEXT,
          List.of(left, right),
          values -> values.get(0) + (String) values.get(1));
    }
    BinaryOperator<BigDecimal> operation =
        switch (operator) {
          case "+" -> BigDecimal::add;
          case "-" -> BigDecimal::subtract;
          case "*" -> BigDecimal::multiply;
          case "/" -> (dividend, divisor) -> Term.divide(dividend, nonZero(divisor, right));
          case "%" -> (dividend, divisor) -> remainder(dividend, nonZero(divisor, right));
          default -> throw new PipelineException("there is no operator " + operator);
        };
    List<Term> numbers =
        List.of(coercion.to(Type.Kind.DECIMAL, left), coercion.to(Type.Kind.DECIMAL, right));
    return Term.strict(
        name,
        operator.equals("/") ? Type.Kind.DECIMAL : Coercion.widest(numbers),
        numbers,
        values -> operation.apply((BigDecimal) values.get(0), (BigDecimal) values.get(1)));
  }

  /** BigDecimal takes a long way round even for small whole numbers. */
  private static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
    return fitsLong(dividend) && fitsLong(divisor)
        ? BigDecimal.valueOf(dividend.longValue() % divisor.longValue())
        : dividend.remainder(divisor);
  }

  private static boolean fitsLong(BigDecimal number) {
    return number.scale() == 0 && number.precision() <= DIGITS_OF_A_LONG;
  }

  private static BigDecimal nonZero(BigDecimal divisor, Term term) {
    if (divisor.signum() == 0) {
      throw new EvaluationException(
          Problem.inColumn(
              term.name(), "division-by-zero", "is zero, and cannot be divided by; correct it"));
    }
    return divisor;
  }

  /** As text, 9 comes after 10 and 1 + 1 is 11; whoever wrote this hardly meant that. */
  private static void refuseTwoTextColumns(String operator, Term left, Term right) {
    if (Stream.of(left, right)
        .allMatch(term -> term.kind() == Type.Kind.TEXT && term.origin() == Term.Origin.COLUMN)) {
      throw new PipelineException(
          "%s %s %s: both are text; give them types in map-headers, or use NUMBER(...), DATE(...), TEXT(...) or CONCAT(...)"
              .formatted(left.name(), operator, right.name()));
    }
  }
}
