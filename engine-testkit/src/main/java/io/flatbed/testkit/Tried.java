package io.flatbed.testkit;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.report.Report;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of a {@link Trial}.
 *
 * @param rows the header and then the good rows, as they left the step; none unless they were
 *     committed
 */
public record Tried(Report report, List<List<@Nullable String>> rows) {
  /** Each problem as its line, column and code, leaving out what it lacks. */
  public List<String> problems() {
    return report.problems().stream()
        .map(
            found ->
                Stream.of(
                        found.line() == 0 ? null : Long.toString(found.line()),
                        found.problem().column(),
                        found.problem().code())
                    .filter(Objects::nonNull)
                    .collect(joining(" ")))
        .toList();
  }
}
