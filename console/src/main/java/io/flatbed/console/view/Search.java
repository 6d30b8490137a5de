package io.flatbed.console.view;

import com.google.common.collect.Lists;
import io.flatbed.api.report.Outcome;
import io.flatbed.engine.ProjectHistory;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A search over deliveries, as its address has it. Each part may be empty.
 *
 * @param before a delivery's id, for the pages after the first
 */
public record Search(
    String feed,
    String outcome,
    String text,
    Optional<LocalDate> from,
    Optional<LocalDate> to,
    String before) {
  /** Newest first. */
  public record Found(
      Search search,
      List<String> feeds,
      List<ProjectHistory.Summary> deliveries,
      Optional<String> older) {}

  /** Looks among some feeds, and goes back in each no further than one page could. */
  public Found in(List<String> feeds, ProjectHistory history, int most) throws IOException {
    String words = text.strip().toLowerCase(Locale.ROOT);
    Set<Outcome> outcomes =
        Stream.of(Outcome.values())
            .filter(one -> outcome.isEmpty() || one.toString().equals(outcome))
            .collect(Collectors.toSet());
    TreeSet<ProjectHistory.Summary> found =
        new TreeSet<>(
            Comparator.comparing(ProjectHistory.Summary::delivery)
                .thenComparing(ProjectHistory.Summary::pipeline));
    for (String name : feeds) {
      for (ProjectHistory.Summary past :
          feed.isEmpty() || feed.equals(name)
              ? Lists.reverse(history.of(name))
              : List.<ProjectHistory.Summary>of()) {
        if (found.size() > most && past.delivery().compareTo(found.first().delivery()) < 0) {
          break;
        } else if (outcomes.contains(past.outcome())
            && isInTime(past)
            && past.words().contains(words)
            && found.add(past)
            && found.size() > most + 1) {
          found.pollFirst();
        }
      }
    }
    List<ProjectHistory.Summary> page = found.descendingSet().stream().limit(most).toList();
    return new Found(
        this,
        feeds,
        page,
        found.size() > most
            ? Optional.of(link("/deliveries", page.get(most - 1).delivery()))
            : Optional.empty());
  }

  public String link(String path, String olderThan) {
    return Links.to(
        path, "feed", feed, "outcome", outcome, "text", text, "from", day(from), "to", day(to),
        "before", olderThan);
  }

  public boolean isNarrowed() {
    return !link("", "").isEmpty();
  }

  public static String day(Optional<LocalDate> day) {
    return day.map(LocalDate::toString).orElse("");
  }

  private boolean isInTime(ProjectHistory.Summary past) {
    LocalDate day = past.time().toLocalDate();
    return (before.isEmpty() || past.delivery().compareTo(before) < 0)
        && !day.isBefore(from.orElse(day))
        && !day.isAfter(to.orElse(day));
  }
}
