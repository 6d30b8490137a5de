package io.flatbed.core.reject;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Sorts the reasons of a reject file into rules, by their words without values and numbers. */
final class RuleTally {
  private static final int MOST_RULES = 60;
  private static final Pattern QUOTED = Pattern.compile("(?s)\".*?\"(?!\\w)");
  private static final Pattern NUMBER = Pattern.compile("\\d+(?:[.,:-]\\d+)*");

  /** The records that break one rule, in order, each with a hash of its value. */
  static final class Tally {
    final int id;
    final String column;
    final ImmutableIntArray.Builder records = ImmutableIntArray.builder();
    final ImmutableLongArray.Builder values = ImmutableLongArray.builder();
    String words;
    private int last = -1;

    private Tally(int id, String column, String words) {
      this.id = id;
      this.column = column;
      this.words = words;
    }
  }

  private final Map<List<String>, Tally> byShape = new LinkedHashMap<>();

  /** Most files have a few predicates many times over, and patterns are slow. */
  private final Map<List<String>, Tally> byPredicate = new HashMap<>();

  void add(int record, String column, String predicate, long value) {
    if (byPredicate.size() > 1000) {
      byPredicate.clear();
    }
    Tally tally =
        byPredicate.computeIfAbsent(List.of(column, predicate), any -> tallyOf(column, predicate));
    if (tally.last != record) {
      tally.last = record;
      tally.records.add(record);
      tally.values.add(value);
    }
  }

  Collection<Tally> all() {
    return byShape.values();
  }

  private Tally tallyOf(String column, String predicate) {
    String words = QUOTED.matcher(predicate).replaceAll("\u2026");
    words = words.contains(": ") ? words.substring(0, words.indexOf(": ")) : words;
    String shape = NUMBER.matcher(words).replaceAll("\u2026");
    Tally tally = byShape.get(List.of(column, shape));
    if (tally == null && byShape.size() >= MOST_RULES) {
      return byShape.computeIfAbsent(List.of(), any -> new Tally(MOST_RULES, "", "other problems"));
    } else if (tally == null) {
      tally = new Tally(byShape.size(), column, words);
      byShape.put(List.of(column, shape), tally);
    } else if (!tally.words.equals(words)) {
      tally.words = shape;
    }
    return tally;
  }
}
