package io.flatbed.api.option;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The limits of a user's regular expression, within which compiling it takes little memory and
 * stack.
 */
public final class Patterns {
  private static final int MOST_STEPS = 100_000;
  private static final int DEEPEST = 200;

  /** An escape, a class, a counted repeat, or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{[^}]*+}|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\{(\\d{1,9})(?:,(\\d{0,9}))?}|.");

  private Patterns() {}

  /**
   * Gives the pattern back if it is within the limits.
   *
   * @throws IllegalArgumentException if its repeats multiply out too far, or its groups nest too
   *     deep
   */
  public static String requireModest(String pattern) {
    Deque<Long> outer = new ArrayDeque<>();
    long steps = 0;
    long last = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      if (token.group().equals("(")) {
        outer.push(steps);
        steps = 0;
      } else if (token.group().equals(")") && !outer.isEmpty()) {
        last = steps + 1;
        steps = outer.pop() + last;
      } else if (token.group(1) != null) {
        String most =
            token.group(2) == null || token.group(2).isEmpty() ? token.group(1) : token.group(2);
        long repeated = last * Math.max(1, Long.parseLong(most));
        steps += repeated - last;
        last = repeated;
      } else if (!"*+?".contains(token.group())) {
        last = token.group().startsWith("\\Q") ? token.group().length() : 1;
        steps += last;
      }
      if (steps > MOST_STEPS + (long) pattern.length() || outer.size() > DEEPEST) {
        throw new IllegalArgumentException(
            "has repeats that multiply out to more than %d steps, or groups more than %d deep; use * or + in place of a large count"
                .formatted(MOST_STEPS, DEEPEST));
      }
    }
    return pattern;
  }
}
