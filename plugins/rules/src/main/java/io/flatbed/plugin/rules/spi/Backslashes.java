package io.flatbed.plugin.rules.spi;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** In quoted text a backslash starts an escape, while in a pattern it stands for itself. */
final class Backslashes {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\'\"nrtbf])");
  private static final String LETTERS = "nrtbf";
  private static final String CONTROLS = "\n\r\t\b\f";

  private Backslashes() {}

  /**
   * An expression from which the parser takes each text as it was written, but for escaped quotes.
   */
  static String protect(String expression) {
    StringBuilder safe = new StringBuilder();
    for (int at = 0; at < expression.length(); at++) {
      char letter = expression.charAt(at);
      safe.append(letter);
      if (letter == '\\' && at + 1 < expression.length()) {
        char next = expression.charAt(++at);
        safe.append(next == '"' || next == '\'' ? "" : next == '\\' ? "\\\\" : "\\").append(next);
      }
    }
    return safe.toString();
  }

  /** The text that was meant. A backslash that starts no escape stays. */
  static String unescape(String written) {
    return ESCAPE
        .matcher(written)
        .replaceAll(
            escape -> {
              int control = LETTERS.indexOf(escape.group(1));
              return Matcher.quoteReplacement(
                  control < 0 ? escape.group(1) : CONTROLS.substring(control, control + 1));
            });
  }

  static boolean areAllDoubled(String written) {
    return !written.replace("\\\\", "").contains("\\");
  }
}
