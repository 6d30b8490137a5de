package io.flatbed.plugin.rules.spi;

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
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** An expression whose syntax and functions are known to be right. */
public record Expression(String text, ASTNode tree) {
  private static final int LONGEST = 10_000;

  /** Compiling and evaluating take stack for each level. */
  private static final int DEEPEST = 1_000;

  private static final ExpressionConfiguration SYNTAX = syntax(Set.of());

  public static Expression parse(String text) {
    return parse(text, SYNTAX);
  }

  /**
   * Also lets it call some further functions, whose terms {@link #compile(Schema, Context, Map)} is
   * then given.
   */
  public static Expression parse(String text, Set<String> further) {
    return parse(text, syntax(further));
  }

  private static ExpressionConfiguration syntax(Set<String> further) {
    Set<String> names = new TreeSet<>(Functions.names());
    names.addAll(further);
    return ExpressionConfiguration.builder()
        .functionDictionary(new KnownFunctions(names))
        .singleQuoteStringLiteralsAllowed(true)
        .arraysAllowed(false)
        .structuresAllowed(false)
        .implicitMultiplicationAllowed(false)
        .build();
  }

  private static Expression parse(String text, ExpressionConfiguration syntax) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException(
          "is longer than " + LONGEST + " characters; split it with derive");
    }
    try {
      return new Expression(
          text,
          requireShallow(
              new com.ezylang.evalex.Expression(Backslashes.protect(text), syntax)
                  .getAbstractSyntaxTree()));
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

  /** The function that it calls last, in capitals; empty if it is not a call. */
  public String function() {
    return tree.getToken().getType() == Token.TokenType.FUNCTION
        ? tree.getToken().getValue().toUpperCase(Locale.ROOT)
        : "";
  }

  /** Whether it asks for neither a row's number nor its line. */
  public boolean isIndependent() {
    return parts(
            part -> part.function().equals("LINE") || part.function().equals(RowNumbers.FUNCTION))
        .isEmpty();
  }

  /** The arguments of its function, or the operands of its operator. */
  public List<Expression> arguments() {
    return tree.getParameters().stream().map(node -> new Expression(text, node)).toList();
  }

  /** Resolves the columns, and checks the types. */
  public Term compile(Schema input, Context context) {
    return compile(input, context, Map.of());
  }

  /** Like {@link #compile(Schema, Context)}, with given terms for some of its parts. */
  public Term compile(Schema input, Context context, Map<Expression, Term> given) {
    // By identity, since a node's own hash goes through all that is below it.
    IdentityHashMap<ASTNode, Term> byNode = new IdentityHashMap<>();
    given.forEach((part, term) -> byNode.put(part.tree(), term));
    return new Compiler(input, new Coercion(context), byNode).compile(tree);
  }

  /** The outermost of its parts that pass a test, itself included. */
  public List<Expression> parts(Predicate<Expression> test) {
    List<Expression> found = new ArrayList<>();
    for (Deque<Expression> left = new ArrayDeque<>(List.of(this)); !left.isEmpty(); ) {
      Expression part = left.remove();
      if (test.test(part)) {
        found.add(part);
      } else {
        left.addAll(part.arguments());
      }
    }
    return found;
  }

  /** Tells the parser the functions' names. Their arguments are checked when they are compiled. */
  private record KnownFunctions(Set<String> names) implements FunctionDictionaryIfc {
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
      if (!names.contains(name.toUpperCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "there is no function " + name + "; " + Spelling.hint(name, names));
      }
      return ANY_ARGUMENTS;
    }

    @Override
    public void addFunction(String name, FunctionIfc function) {
      throw new UnsupportedOperationException("The functions are fixed");
    }

    @Override
    public Set<String> getAvailableFunctionNames() {
      return names;
    }

    @Override
    public Set<FunctionIfc> getAvailableFunctions() {
      return Set.of(ANY_ARGUMENTS);
    }
  }
}
