package io.flatbed.console.view;

import io.flatbed.engine.ProjectHistory;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/**
 * The records that a feed's latest deliveries read, as bars.
 *
 * @param paths for each tone, the bars that have it, in SVG
 * @param label the same for those who cannot see it
 */
public record Chart(Map<String, String> paths, String label) {
  public static final int BARS = 20;
  public static final int WIDTH = 5 * BARS;
  public static final int HEIGHT = 24;

  public static Chart of(List<ProjectHistory.Summary> all) {
    List<ProjectHistory.Summary> latest = all.subList(Math.max(0, all.size() - BARS), all.size());
    LongSummaryStatistics read =
        latest.stream().mapToLong(past -> past.counts().read()).summaryStatistics();
    Map<String, String> paths = new TreeMap<>();
    int x = WIDTH - 5 * latest.size();
    for (ProjectHistory.Summary past : latest) {
      long height = Math.max(2, HEIGHT * past.counts().read() / Math.max(1, read.getMax()));
      paths.merge(
          Words.tone(past.outcome()),
          "M" + x + " " + HEIGHT + "v-" + height + "h4v" + height + "z",
          String::concat);
      x += 5;
    }
    return new Chart(
        paths,
        latest.isEmpty()
            ? "No deliveries"
            : "From "
                + read.getMin()
                + " to "
                + read.getMax()
                + " records in each of the last "
                + latest.size());
  }
}
