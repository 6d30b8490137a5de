package io.flatbed.engine;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How a delivery's columns differ from those of the one before it. */
public record ColumnChange(List<String> added, List<String> removed, boolean reordered) {
  /** No change. */
  public static final ColumnChange NONE = new ColumnChange(List.of(), List.of(), false);

  /** A delivery that ended before its columns were known has none, and is no change. */
  public static ColumnChange between(List<String> before, List<String> now) {
    if (before.isEmpty() || now.isEmpty()) {
      return NONE;
    }
    return new ColumnChange(
        those(now, before, false),
        those(before, now, false),
        !keys(those(now, before, true)).equals(keys(those(before, now, true))));
  }

  /** The change in words; empty if there is none. */
  public String describe() {
    return Stream.of(
            added.isEmpty() ? "" : "added " + String.join(", ", added),
            removed.isEmpty() ? "" : "removed " + String.join(", ", removed),
            reordered ? "reordered" : "")
        .filter(words -> !words.isEmpty())
        .collect(joining("; "));
  }

  private static List<String> those(List<String> names, List<String> others, boolean among) {
    Set<String> known = new HashSet<>(keys(others));
    return names.stream().filter(name -> known.contains(Names.key(name)) == among).toList();
  }

  private static List<String> keys(List<String> names) {
    return names.stream().map(Names::key).toList();
  }
}
