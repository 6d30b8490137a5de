package io.flatbed.plugin.ssis.sql;

import io.flatbed.plugin.ssis.support.Obstacle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A query of one sheet, as Excel's driver takes it. Its expressions are given in SSIS's syntax.
 *
 * @param computed for each column that it makes, the expression
 * @param conditions all of which a row must meet
 */
public record SheetQuery(String sheet, Map<String, String> computed, List<String> conditions) {
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "YEAR",
          "YEAR",
          "MONTH",
          "MONTH",
          "DAY",
          "DAY",
          "TRIM",
          "TRIM",
          "UCASE",
          "UPPER",
          "LCASE",
          "LOWER",
          "CDATE",
          "(DT_DATE)");

  public static SheetQuery parse(SqlScript sql) {
    Cursor cursor = sql.cursor();
    Map<String, String> computed = new LinkedHashMap<>();
    List<String> conditions = new ArrayList<>();
    require(cursor.take("select"));
    do {
      if (!cursor.take("\\*")) {
        boolean isCall = FUNCTIONS.containsKey(cursor.peek().text().toUpperCase(Locale.ROOT));
        String value = value(cursor);
        if (cursor.take("as")) {
          computed.put(cursor.take().content(), value);
        } else {
          require(!isCall || value.startsWith("["));
        }
      }
    } while (cursor.take(","));
    require(cursor.take("from") && cursor.peek().kind() == Token.Kind.NAME);
    String sheet = cursor.take().content();
    for (String joint = "where"; cursor.take(joint); joint = "and") {
      boolean bracketed = cursor.take("\\(");
      conditions.add(condition(cursor));
      require(!bracketed || cursor.take("\\)"));
    }
    cursor.take(";");
    require(cursor.atEnd());
    return new SheetQuery(sheet, computed, conditions);
  }

  private static String value(Cursor cursor) {
    Token name = cursor.take();
    require(name.isName() && !name.is("top|distinct|\\d.*") && !name.content().contains("]"));
    if (!cursor.take("\\(")) {
      return "[" + name.content() + "]";
    }
    String function = FUNCTIONS.get(name.text().toUpperCase(Locale.ROOT));
    Token column = cursor.take();
    require(
        function != null
            && column.isName()
            && !column.content().contains("]")
            && cursor.take("\\)"));
    return function + "([" + column.content() + "])";
  }

  private static String condition(Cursor cursor) {
    String value = value(cursor);
    if (cursor.take("is", "not", "null")) {
      return "!ISNULL(" + value + ")";
    } else if (cursor.take("is", "null")) {
      return "ISNULL(" + value + ")";
    } else if (cursor.take("in", "\\(")) {
      List<String> choices = new ArrayList<>();
      do {
        choices.add(comparison(value, "==", cursor));
      } while (cursor.take(","));
      require(cursor.take("\\)"));
      return String.join(" || ", choices);
    }
    StringBuilder operator = new StringBuilder();
    while (cursor.peek().is("[<=>]")) {
      operator.append(cursor.take().text());
    }
    require(operator.toString().matches("=|<>|[<>]=?"));
    return comparison(
        value, operator.toString().replaceFirst("^=$", "==").replace("<>", "!="), cursor);
  }

  /** The driver ignores letter case. */
  private static String comparison(String value, String operator, Cursor cursor) {
    Token constant = cursor.take();
    if (constant.kind() != Token.Kind.STRING) {
      require(constant.is("\\d+"));
      return value
          + operator
          + constant.text()
          + (cursor.take("\\.") ? "." + cursor.take().text() : "");
    }
    String text = constant.content().toUpperCase(Locale.ROOT);
    return (text.equals(text.toLowerCase(Locale.ROOT)) ? value : "UPPER(" + value + ")")
        + operator
        + '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"")
        + '"';
  }

  private static void require(boolean understood) {
    if (!understood) {
      throw new Obstacle(
          "A query of a workbook",
          "its query does more than pick a sheet's columns and rows; read the sheet, and do the"
              + " rest in steps");
    }
  }
}
