package io.flatbed.plugin.rules.expression;

import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.config.FunctionDictionaryIfc;
import com.ezylang.evalex.data.EvaluationValue;
import com.ezylang.evalex.functions.AbstractFunction;
import com.ezylang.evalex.functions.FunctionIfc;
import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.ParseException;
import com.ezylang.evalex.parser.Token;
import io.flatbed.api.Context;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** An expression whose syntax and functions are known to be right. */
public record Expression(String text, ASTNode tree) {
  private static final int LONGEST = 10_000;

  /** Compiling and evaluating take stack for each level. */
  private static final int DEEPEST = 1_000;

  private static final ExpressionConfiguration SYNTAX =
      ExpressionConfiguration.builder()
          .functionDictionary(new KnownFunctions())
          .singleQuoteStringLiteralsAllowed(true)
          .arraysAllowed(false)
          .structuresAllowed(false)
          .implicitMultiplicationAllowed(false)
          .build();

  public static Expression parse(String text) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException(
          "is longer than " + LONGEST + " characters; split it with derive");
    }
    try {
      return new Expression(
          text,
          requireShallow(new com.ezylang.evalex.Expression(text, SYNTAX).getAbstractSyntaxTree()));
    } catch (ParseException | StackOverflowError e) {
      throw new IllegalArgumentException(
          Problem.quote(text)
              + " is not an expression ("
              + e.getMessage()
              + "); join conditions with && and ||, and write a column's spaces as _ or its name as"
              + " COLUMN(\"name\")",
          e);
    }
  }

  private static ASTNode requireShallow(ASTNode tree) {
    List<ASTNode> level = List.of(tree);
    for (int depth = 1; !level.isEmpty(); depth++) {
      if (depth > DEEPEST) {
        throw new IllegalArgumentException(
            "has more than "
                + DEEPEST
                + " levels of operators and functions; split it with derive, or use IN");
      }
      level = level.stream().flatMap(node -> node.getParameters().stream()).toList();
    }
    return tree;
  }

  /** Resolves the columns, and checks the types. */
  public Term compile(Schema input, Context context) {
    return new Compiler(input, new Coercion(context)).compile(tree);
  }

  /** Like {@link #compile}, for an expression that must be true or false. */
  public Term compileCondition(Schema input, Context context) {
    Coercion coercion = new Coercion(context);
    return coercion.to(Type.Kind.BOOLEAN, new Compiler(input, coercion).compile(tree));
  }

  /** Tells the parser the functions' names. Their arguments are checked when they are compiled. */
  private static final class KnownFunctions implements FunctionDictionaryIfc {
    private static final FunctionIfc ANY_ARGUMENTS =
        new AbstractFunction() {
          @Override
          public boolean hasVarArgs() {
            return true;
          }

          @Override
          public int getCountOfNonVarArgParameters() {
            return 0;
          }

          @Override
          public EvaluationValue evaluate(
              com.ezylang.evalex.Expression expression, Token token, EvaluationValue... values) {
            throw new UnsupportedOperationException(
                "Expressions are compiled, not evaluated by the parser");
          }
        };

    @Override
    public FunctionIfc getFunction(String name) {
      if (!Functions.names().contains(name.toUpperCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "there is no function " + name + "; " + Spelling.hint(name, Functions.names()));
      }
      return ANY_ARGUMENTS;
    }

    @Override
    public void addFunction(String name, FunctionIfc function) {
      throw new UnsupportedOperationException("The functions are fixed");
    }

    @Override
    public Set<String> getAvailableFunctionNames() {
      return Functions.names();
    }

    @Override
    public Set<FunctionIfc> getAvailableFunctions() {
      return Set.of(ANY_ARGUMENTS);
    }
  }
}
