package io.flatbed.engine;

import java.time.Duration;
import java.util.List;

/**
 * What came of one folder under a project's {@code tests}.
 *
 * @param differences each with the file that expected otherwise; none if it passed
 * @param deliveries what the pipelines did
 */
public record TestResult(
    String name, Duration took, List<String> differences, List<Result> deliveries) {

  /** Whether all was as expected. */
  public boolean passed() {
    return differences.isEmpty();
  }
}
