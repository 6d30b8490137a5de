package io.flatbed.plugin.ssis.expression;

import io.flatbed.api.data.Type;
import io.flatbed.plugin.ssis.draft.Difference;
import io.flatbed.plugin.ssis.expression.Syntax.Call;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.model.DataType.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Writes an expression of SSIS as one of Flatbed that gives the same value, nulls included. */
public final class Translator {
  /** What an expression can see. */
  public interface Surroundings {
    Formula column(String reference);

    Formula variable(String reference);

    void differs(Difference difference);
  }

  private final Surroundings surroundings;

  /** What a test further out has shown not to be null. */
  private final Set<String> present;

  public Translator(Surroundings surroundings) {
    this(surroundings, Set.of());
  }

  private Translator(Surroundings surroundings, Set<String> present) {
    this.surroundings = surroundings;
    this.present = present;
  }

  public Formula translate(Syntax syntax) {
    if (syntax instanceof Syntax.Constant constant) {
      return Formula.constant(constant.text(), constant.type());
    } else if (syntax instanceof Syntax.Null absent) {
      return Formula.whole("NULL", absent.type(), true);
    } else if (syntax instanceof Syntax.ColumnName name) {
      Formula column = surroundings.column(name.reference());
      return Formula.whole(
          column.code(), column.type(), column.isNullable() && !present.contains(column.code()));
    } else if (syntax instanceof Syntax.VariableName name) {
      return surroundings.variable(name.reference());
    } else if (syntax instanceof Syntax.Cast cast) {
      return Casts.apply(translate(cast.operand()), cast.type(), surroundings::differs);
    }
    Call call = (Call) syntax;
    return switch (call.name() + "/" + call.arguments().size()) {
      case "?/3" -> choice(call);
      case "&&/2" ->
          translate(call.argument(0))
              .and(given(call.argument(0), true).translate(call.argument(1)));
      case "||/2" ->
          translate(call.argument(0))
              .or(given(call.argument(0), false).translate(call.argument(1)));
      case "!/1" -> translate(call.argument(0)).not();
      case "-/1" -> arithmetic(Formula.integer(0), "-", translate(call.argument(0)));
      case "+/2" -> sum(call);
      case "-/2", "*/2", "//2", "%/2" ->
          arithmetic(translate(call.argument(0)), call.name(), translate(call.argument(1)));
      case "==/2", "!=/2", "</2", "<=/2", ">/2", ">=/2" ->
          comparison(translate(call.argument(0)), call.name(), translate(call.argument(1)));
      default -> Functions.translate(call, this, surroundings::differs);
    };
  }

  /** SSIS gives null for a condition that is null, where IF takes its second value. */
  private Formula choice(Call call) {
    Formula condition = translate(call.argument(0));
    Formula whenTrue = given(call.argument(0), true).translate(call.argument(1));
    Formula whenFalse = given(call.argument(0), false).translate(call.argument(2));
    DataType type = Casts.wider(whenTrue.type(), whenFalse.type());
    String code = Formula.call("IF", type, condition, whenTrue, whenFalse).code();
    boolean hasNullValue = whenTrue.isNullable() || whenFalse.isNullable();
    Formula choice = unlessNull(condition.nullIf(), code, type);
    return hasNullValue ? Formula.whole(choice.code(), type, true) : choice;
  }

  /** SSIS gives null for a null in text, where CONCAT takes it as empty. */
  private Formula sum(Call call) {
    Deque<Formula> terms = new ArrayDeque<>();
    Syntax rest = call;
    while (rest instanceof Call sum && sum.name().equals("+")) {
      terms.addFirst(translate(sum.argument(1)));
      rest = sum.argument(0);
    }
    terms.addFirst(translate(rest));
    if (terms.stream().noneMatch(term -> term.type().isText())) {
      return terms.stream().reduce((left, right) -> arithmetic(left, "+", right)).orElseThrow();
    }
    Formula[] all = terms.toArray(Formula[]::new);
    boolean isBounded =
        terms.stream()
            .allMatch(term -> term.type().size() > 0 && term.type().size() <= Short.MAX_VALUE);
    DataType type =
        new DataType(
            Kind.TEXT,
            isBounded ? terms.stream().mapToInt(term -> term.type().size()).sum() : 0,
            0);
    return unlessNull(Formula.nullsOf(all), Formula.call("CONCAT", type, all).code(), type);
  }

  private static Formula unlessNull(Set<String> causes, String code, DataType type) {
    Formula plain = new Formula(code, type, causes, Formula.Binding.ATOM);
    return causes.isEmpty()
        ? plain
        : new Formula(
            "IF(" + plain.isNull().code() + ", NULL, " + code + ")",
            type,
            causes,
            Formula.Binding.ATOM);
  }

  private Formula arithmetic(Formula left, String operator, Formula right) {
    if (!left.type().isNumber() || !right.type().isNumber()) {
      throw Parser.obstacle("it takes " + operator + " of what is no number");
    }
    DataType type = Casts.wider(left.type(), right.type());
    if (type.is(Kind.INTEGER)) {
      Formula result = left.infix(operator, right, type);
      return operator.equals("/") ? Formula.call("TRUNC", type, result) : result;
    }
    int scale = operator.equals("*") ? left.type().scale() + right.type().scale() : type.scale();
    if (type.isFloating() || operator.equals("/")) {
      surroundings.differs(Difference.EXACT_NUMBERS);
      return left.infix(operator, right, Casts.UNROUNDED);
    }
    return left.infix(
        operator,
        right,
        new DataType(Kind.DECIMAL, Type.MOST_DIGITS, Math.min(scale, Type.MOST_DIGITS)));
  }

  private static Formula comparison(Formula left, String operator, Formula right) {
    if (left.type().isText() && right.type().isText() && !operator.matches("[=!]=")) {
      throw Parser.obstacle("it orders text by the locale");
    }
    return left.infix(operator, right, DataType.BOOLEAN);
  }

  /** This, with what follows from a condition's outcome. */
  private Translator given(Syntax condition, boolean outcome) {
    if (!(condition instanceof Call call)) {
      return this;
    } else if (call.name().equals("!")) {
      return given(call.argument(0), !outcome);
    } else if (call.name().equals(outcome ? "&&" : "||")) {
      return given(call.argument(0), outcome).given(call.argument(1), outcome);
    } else if (!outcome
        && call.name().equals("ISNULL")
        && call.argument(0) instanceof Syntax.ColumnName name) {
      Set<String> more = new HashSet<>(present);
      more.add(surroundings.column(name.reference()).code());
      return new Translator(surroundings, more);
    }
    return this;
  }
}
