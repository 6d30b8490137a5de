package io.flatbed.core.history;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.engine.ColumnChange;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.PastDelivery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** Fills one page of the history, going back from the newest delivery no further than it must. */
public final class HistorySearch {
  /** The most deliveries that are held at once beside the page. */
  private static final int WIDEST_STEP = 20_000;

  private final HistoryQuery query;
  private final List<HistoryEntry> found = new ArrayList<>();

  /**
   * For each of those found so far, its change, once the delivery to compare it with has been met.
   */
  private final Map<String, ColumnChange> changes = new HashMap<>();

  private final List<Report> uncompared = new ArrayList<>();
  private boolean hasMore;

  private HistorySearch(HistoryQuery query) {
    this.query = query;
  }

  public static HistoryPage page(History history, HistoryQuery query) throws IOException {
    HistorySearch search = new HistorySearch(query);
    Optional<String> before = query.before();
    for (long step = query.size() + 1L; !search.isDone(); step *= 16) {
      int most = (int) Math.min(step, WIDEST_STEP);
      NavigableMap<String, Optional<HistoryEntry>> older = history.latest(most, before);
      older.values().forEach(entry -> entry.ifPresent(search::meet));
      if (older.size() < most) {
        break;
      }
      before = Optional.of(older.lastKey());
      step = most;
    }
    return search.page();
  }

  private boolean isDone() {
    return hasMore && uncompared.isEmpty();
  }

  private void meet(HistoryEntry entry) {
    Report older = entry.report();
    // A rejected file is no measure of what the sender's columns are.
    if (!older.columns().isEmpty() && older.outcome() != Outcome.REJECTED) {
      uncompared.forEach(
          newer ->
              changes.put(
                  newer.delivery(), ColumnChange.between(older.columns(), newer.columns())));
      uncompared.clear();
    }
    if (!isWanted(older)) {
      return;
    }
    if (found.size() == query.size()) {
      hasMore = true;
      return;
    }
    found.add(entry);
    if (!older.columns().isEmpty()) {
      uncompared.add(older);
    }
  }

  private boolean isWanted(Report report) {
    String text = query.text().toLowerCase(Locale.ROOT);
    return query.outcomes().contains(report.outcome())
        && Stream.concat(
                Stream.of(report.delivery(), requireNonNullElse(report.file(), "")),
                report.problems().stream()
                    .map(Report.Finding::problem)
                    .flatMap(
                        problem ->
                            Stream.of(
                                problem.code(),
                                problem.message(),
                                requireNonNullElse(problem.column(), ""))))
            .anyMatch(part -> part.toLowerCase(Locale.ROOT).contains(text));
  }

  private HistoryPage page() {
    Optional<String> oldest =
        found.isEmpty()
            ? query.before()
            : Optional.of(found.get(found.size() - 1).report().delivery());
    return new HistoryPage(
        found.stream()
            .map(
                entry ->
                    new PastDelivery(
                        entry.report(),
                        changes.getOrDefault(entry.report().delivery(), ColumnChange.NONE),
                        Optional.ofNullable(entry.submitted())))
            .toList(),
        hasMore
            ? Optional.of(new HistoryQuery(query.size(), oldest, query.outcomes(), query.text()))
            : Optional.empty());
  }
}
