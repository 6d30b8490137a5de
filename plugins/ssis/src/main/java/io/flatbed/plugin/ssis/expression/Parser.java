package io.flatbed.plugin.ssis.expression;

import io.flatbed.api.data.Type;
import io.flatbed.plugin.ssis.expression.Syntax.Call;
import io.flatbed.plugin.ssis.model.DataType;
import io.flatbed.plugin.ssis.support.Obstacle;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses an expression of SSIS, as people write it or as a data flow stores it. */
public final class Parser {
  private static final int MOST_TOKENS = 4000;
  private static final int MOST_DEPTH = 200;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\G\\s*+(\"(?:[^\"\\\\]++|\\\\.)*+\"|#\\{.*?]}|#\\d++|@?\\[[^]]*+]"
              + "|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?[uUlLfF]*+|@?[\\p{L}_$][\\p{L}\\p{N}_$#@]*+(?:::[\\p{L}\\p{N}_]++)?"
              + "|[=!<>]=|&&|\\|\\||\\S)");

  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(x\\p{XDigit}{4}|.)");

  /** From those that bind least. */
  private static final List<String> OPERATORS =
      List.of("\\|\\|", "&&", "\\|", "\\^", "&", "==|!=", "[<>]=?", "[-+]", "[*/%]");

  private final List<String> tokens = new ArrayList<>();
  private int at;
  private int depth;

  private Parser(String text) {
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group(1));
      if (tokens.size() > MOST_TOKENS) {
        throw obstacle("it is too long");
      }
    }
  }

  public static Syntax parse(String text) {
    Parser parser = new Parser(text);
    Syntax syntax = parser.choice();
    parser.expect("");
    return syntax;
  }

  static Obstacle obstacle(String fact) {
    return new Obstacle(
        "An expression",
        "its expression has no like in Flatbed, since " + fact + "; write it anew, or in SQL");
  }

  private Syntax choice() {
    Syntax condition = binary(0);
    if (!take("\\?")) {
      return condition;
    }
    deeper();
    Syntax whenTrue = choice();
    expect(":");
    Syntax choice = new Call("?", List.of(condition, whenTrue, choice()));
    depth--;
    return choice;
  }

  private Syntax binary(int level) {
    if (level == OPERATORS.size()) {
      deeper();
      Syntax operand = unary();
      depth--;
      return operand;
    }
    int outer = depth;
    Syntax left = binary(level + 1);
    while (take(OPERATORS.get(level))) {
      deeper();
      left = new Call(tokens.get(at - 1), List.of(left, binary(level + 1)));
    }
    depth = outer;
    return left;
  }

  private Syntax unary() {
    if (take("[-!~]")) {
      String operator = tokens.get(at - 1);
      Syntax operand = binary(OPERATORS.size());
      return operator.equals("-")
              && operand instanceof Syntax.Constant number
              && number.type().isNumber()
          ? new Syntax.Constant(
              new BigDecimal(number.text()).negate().toPlainString(), number.type())
          : new Call(operator, List.of(operand));
    } else if (!take("\\(")) {
      return primary(next());
    } else if (peek().matches("(?i)DT_\\w+")) {
      DataType type = type();
      return new Syntax.Cast(type, binary(OPERATORS.size()));
    }
    Syntax inner = choice();
    expect("\\)");
    return inner;
  }

  private Syntax primary(String token) {
    if (token.length() > 1 && token.startsWith("\"")) {
      String text =
          ESCAPE
              .matcher(token.substring(1, token.length() - 1))
              .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1))));
      return new Syntax.Constant(
          text, new DataType(DataType.Kind.TEXT, Math.max(1, text.length()), 0));
    } else if (token.matches("\\.?\\d.*")) {
      return number(token.replaceFirst("[uUlLfF]+$", ""));
    } else if (token.matches("(?i)true|false")) {
      return new Syntax.Constant(token.toLowerCase(Locale.ROOT), DataType.BOOLEAN);
    } else if (!token.matches("(?s)[#@\\[].+|[\\p{L}_].*")) {
      throw obstacle("it cannot be read at " + (token.isEmpty() ? "its end" : token));
    }
    String name = token.replaceFirst("(?s)^#\\{(.*)}$|^@?\\[(.*)]$|^[#@](.*)", "$1$2$3");
    if (token.startsWith("@")) {
      return new Syntax.VariableName(name);
    }
    return !token.startsWith("#") && take("\\(")
        ? call(name.toUpperCase(Locale.ROOT))
        : new Syntax.ColumnName(name);
  }

  private Syntax call(String function) {
    if (function.equals("NULL")) {
      return new Syntax.Null(type());
    }
    List<Syntax> arguments = new ArrayList<>();
    while (!take("\\)")) {
      if (!arguments.isEmpty()) {
        expect(",");
      }
      arguments.add(choice());
    }
    return new Call(function, arguments);
  }

  private static Syntax number(String digits) {
    if (digits.length() > 60 || digits.matches(".*[eE][-+]?\\d{3,}")) {
      throw obstacle("a number in it is too large");
    }
    BigDecimal number = new BigDecimal(digits);
    return new Syntax.Constant(
        number.toPlainString(),
        digits.matches("\\d+")
            ? DataType.INTEGER
            : new DataType(DataType.Kind.DECIMAL, Type.MOST_DIGITS, Math.max(0, number.scale())));
  }

  /** Up to its closing bracket. */
  private DataType type() {
    String name = next();
    List<Integer> numbers = new ArrayList<>();
    while (take(",")) {
      expect("\\d{1,9}");
      numbers.add(Integer.valueOf(tokens.get(at - 1)));
    }
    expect("\\)");
    int first = numbers.isEmpty() ? 0 : numbers.get(0);
    return DataType.named(
        name, first, first, numbers.isEmpty() ? 0 : numbers.get(numbers.size() - 1));
  }

  private static String unescaped(String escape) {
    int known = "abfnrtv0".indexOf(escape);
    return escape.length() > 1 && escape.startsWith("x")
        ? Character.toString(Integer.parseInt(escape.substring(1), 16))
        : known < 0 ? escape : "\007\b\f\n\r\t\013\0".substring(known, known + 1);
  }

  private void deeper() {
    if (++depth > MOST_DEPTH) {
      throw obstacle("it is nested too deeply");
    }
  }

  private String peek() {
    return at < tokens.size() ? tokens.get(at) : "";
  }

  private String next() {
    String token = peek();
    at++;
    return token;
  }

  private boolean take(String pattern) {
    boolean matches = peek().matches(pattern);
    at += matches ? 1 : 0;
    return matches;
  }

  private void expect(String pattern) {
    if (!take(pattern)) {
      throw obstacle(
          "it cannot be read at "
              + (peek().isEmpty() ? "its end" : peek().startsWith("\"") ? "some text" : peek()));
    }
  }
}
