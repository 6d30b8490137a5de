package io.flatbed.api.convert;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a sender writes a column's values, beyond what any column takes.
 *
 * @param units texts that may stand before or after a number, and are dropped
 * @param overpunch whether a number's last digit may carry its sign, as in {@code 001234J}
 * @param values if not empty, the only values, each with its other spellings; letter case does not
 *     count
 */
public record Notation(List<String> units, boolean overpunch, Map<String, List<String>> values) {
  /** Nothing beyond the usual. */
  public static final Notation PLAIN = new Notation(List.of(), false, Map.of());

  /** Checks that no unit is part of a number, and that no spelling stands for two values. */
  public Notation {
    if (units.stream().anyMatch(unit -> unit.matches("[-+.,()\\d\\s]*|\\d.*"))) {
      throw new IllegalArgumentException(
          "a unit is a text such as $, \"%\" or CHF, and no part of a number");
    }
    bySpelling(values);
  }

  /** The value of each spelling, whose letter case does not count. */
  public Map<String, String> bySpelling() {
    return bySpelling(values);
  }

  private static Map<String, String> bySpelling(Map<String, List<String>> values) {
    Map<String, String> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.forEach(
        (value, spellings) -> {
          for (String spelling : spellings) {
            String other = found.put(spelling, value);
            if (other != null && !other.equals(value)) {
              throw new IllegalArgumentException(
                  spelling + " would stand for both " + other + " and " + value);
            }
          }
        });
    values.keySet().forEach(value -> found.putIfAbsent(value, value));
    return found;
  }
}
