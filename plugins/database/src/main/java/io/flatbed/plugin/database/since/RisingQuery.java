package io.flatbed.plugin.database.since;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.database.spi.SqlText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's query, taken apart so that a condition can be put around it. What comes before its
 * SELECT, and its ORDER BY, stay outside.
 */
record RisingQuery(String before, String select, String order) {
  /** A first branch may stand in brackets. */
  private static final Pattern SELECT = Pattern.compile("(?i)\\bSELECT\\b|(?<=^|;)\\s*\\(");

  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");
  private static final Pattern LIMITS =
      Pattern.compile(
          "(?i)\\bSELECT\\s+(DISTINCT\\s+)?TOP\\b|\\b(LIMIT|OFFSET)\\s+[\\d?]|\\bFETCH\\s+(FIRST|NEXT)\\b");
  private static final Pattern QUALIFIER = Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*\\.");

  static RisingQuery of(String script) {
    String code = outermost(SqlText.masked(script)).replaceFirst("[;\\s]*\\z", "");
    Matcher select = SELECT.matcher(code);
    if (!select.find(code.lastIndexOf(';') + 1)) {
      throw new PipelineException(
          "with since, sql must end in a SELECT, so that the database can filter it");
    }
    if (LIMITS.matcher(code).find(select.start())) {
      throw new PipelineException(
          "with since, a limit would keep later rows from ever being sent; take it out");
    }
    Matcher order = ORDER_BY.matcher(code);
    boolean isOrdered = order.find(select.start());
    return new RisingQuery(
        script.substring(0, select.start()),
        script.substring(select.start(), isOrdered ? order.start() : code.length()),
        isOrdered
            ? QUALIFIER.matcher(script.substring(order.end(), code.length())).replaceAll("")
            : "");
  }

  String where(String condition) {
    return before + "SELECT * FROM (" + select + "\n) AS q WHERE " + condition;
  }

  /** In the query's own order, or else in that of a column. */
  String ordered(String condition, String column) {
    return where(condition) + " ORDER BY " + (order.isEmpty() ? column : order);
  }

  /** The code with all that stands in brackets turned into underscores. */
  private static String outermost(String masked) {
    StringBuilder code = new StringBuilder(masked);
    int depth = 0;
    for (int at = 0; at < code.length(); at++) {
      depth -= masked.charAt(at) == ')' ? 1 : 0;
      if (depth > 0) {
        code.setCharAt(at, '_');
      }
      depth += masked.charAt(at) == '(' ? 1 : 0;
    }
    return code.toString();
  }
}
