package io.flatbed.plugin.database.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a script's code from its strings, quoted names and comments. */
public final class SqlText {
  private static final Pattern OPENER =
      Pattern.compile("['\"]|--|/\\*|(?<![\\w$])\\$(?:[A-Za-z_]\\w*)?\\$|(?<![\\w\\])])\\[");

  private SqlText() {}

  /**
   * The script with each character of a string, quoted name or comment turned into an underscore or
   * space.
   */
  public static String masked(String script) {
    StringBuilder masked = new StringBuilder(script);
    Matcher opener = OPENER.matcher(script);
    int at = 0;
    while (opener.find(at)) {
      String closer =
          switch (opener.group()) {
            case "--" -> "\n";
            case "/*" -> "*/";
            case "[" -> "]";
            default -> opener.group();
          };
      int close = script.indexOf(closer, opener.end());
      at = close < 0 ? script.length() : close + (closer.equals("\n") ? 0 : closer.length());
      boolean comment = closer.equals("\n") || closer.equals("*/");
      for (int inside = opener.start(); inside < at; inside++) {
        masked.setCharAt(inside, comment ? ' ' : '_');
      }
    }
    return masked.toString();
  }

  /** A text as a literal of standard SQL. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static List<String> splitAtSemicolons(String script) {
    return split(script, Pattern.compile(";"));
  }

  /**
   * Cuts a script wherever its code matches a separator, and drops the pieces that have no code.
   */
  public static List<String> split(String script, Pattern separator) {
    String code = masked(script);
    List<String> pieces = new ArrayList<>();
    Matcher cut = separator.matcher(code);
    int start = 0;
    for (boolean more = true; more; ) {
      more = cut.find();
      int end = more ? cut.start() : script.length();
      if (!code.substring(start, end).isBlank()) {
        pieces.add(script.substring(start, end).strip());
      }
      start = more ? cut.end() : end;
    }
    return pieces;
  }
}
