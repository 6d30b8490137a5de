package io.flatbed.api.problem;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that was probably meant. It serves messages only, never matching. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 64;
  private static final int MOST_LISTED = 30;

  private Spelling() {}

  /** Asks about the nearest name or, if none is near, lists the choices. */
  public static String hint(String typed, Collection<String> choices) {
    if (choices.isEmpty()) {
      return "there are none";
    }
    String listed = choices.stream().limit(MOST_LISTED).collect(joining(", "));
    return nearest(typed, choices)
        .map(name -> "did you mean " + name + "?")
        .orElse("the choices are " + listed + (choices.size() > MOST_LISTED ? ", ..." : ""));
  }

  /** The choice that differs least from what was typed, if under half of its letters differ. */
  public static Optional<String> nearest(String typed, Collection<String> choices) {
    return choices.stream()
        .min(Comparator.comparingInt(choice -> distance(typed, choice)))
        .filter(
            choice -> 2 * distance(typed, choice) <= Math.min(choice.length(), LONGEST_COMPARED));
  }

  private static int distance(String typed, String choice) {
    String a = comparable(typed);
    String b = comparable(choice);
    int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[b.length()];
  }

  private static String comparable(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
  }
}
