package io.flatbed.console.view;

import io.flatbed.console.work.Activity;
import io.flatbed.engine.FeedStatus;
import java.util.Comparator;
import java.util.Optional;

/**
 * How one feed stands.
 *
 * @param waiting why a file is waiting, or empty
 */
public record FeedRow(
    FeedStatus status, String waiting, Optional<Activity.Progress> progress, Chart chart) {
  public String name() {
    return status.pipeline();
  }

  /** Those that need someone come first. */
  public static Comparator<FeedRow> byUrgency() {
    return Comparator.comparing((FeedRow row) -> !row.status.needsSomeone())
        .thenComparing(
            row -> row.status.needsSomeone() ? row.status.state() : FeedStatus.State.OK,
            Comparator.reverseOrder())
        .thenComparing(FeedRow::name);
  }
}
