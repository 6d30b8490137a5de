package io.flatbed.console.view;

import io.flatbed.engine.FeedStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * All the feeds that someone may see.
 *
 * @param state the only one to be listed, or empty
 */
public record Board(List<FeedRow> all, String state) {
  public List<FeedRow> listed() {
    return all.stream()
        .filter(row -> state.isEmpty() || row.status().state().toString().equals(state))
        .toList();
  }

  public Map<FeedStatus.State, Long> counts() {
    return all.stream()
        .collect(
            Collectors.groupingBy(
                row -> row.status().state(),
                () -> new TreeMap<>(Comparator.<FeedStatus.State>reverseOrder()),
                Collectors.counting()));
  }

  public String headline() {
    long needy = all.stream().filter(row -> row.status().needsSomeone()).count();
    return needy == 0
        ? "No feed needs anyone"
        : needy
            + " of "
            + Words.count(all.size(), "feed")
            + (needy == 1 ? " needs" : " need")
            + " someone";
  }
}
