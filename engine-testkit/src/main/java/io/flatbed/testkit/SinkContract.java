package io.flatbed.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every sink must do. A JUnit 5 test implements it, and says how to read the sink back. The
 * rows have the columns {@code id} and {@code name}.
 */
public interface SinkContract {
  /** The sink, writing somewhere in the trial's folder. */
  Trial trial();

  /** The ids that anyone can now see there, in any order; none if nothing was written. */
  List<String> visibleIds(Path folder) throws IOException;

  @Test
  default void writesEveryRowOfSeveralBatchesOnce(@TempDir Path folder) throws IOException {
    assertEquals(
        ids(0, 10_000), afterDelivering(10_000, folder, Trial.Circumstance.PLAIN, Outcome.LOADED));
  }

  @Test
  default void takesADeliveryOfNoRows(@TempDir Path folder) throws IOException {
    assertEquals(List.of(), afterDelivering(0, folder, Trial.Circumstance.PLAIN, Outcome.LOADED));
  }

  @Test
  default void keepsNothingOfADiscardedPass(@TempDir Path folder) throws IOException {
    assertEquals(
        ids(1, 10_000),
        afterDelivering(10_000, folder, Trial.Circumstance.FIRST_RECORD_BAD_LATE, Outcome.PARTIAL));
  }

  @Test
  default void showsNothingOfARejectedDelivery(@TempDir Path folder) throws IOException {
    assertEquals(
        List.of(),
        afterDelivering(10_000, folder, Trial.Circumstance.REJECTED_LATE, Outcome.REJECTED));
  }

  @Test
  default void showsNothingOfADryRun(@TempDir Path folder) throws IOException {
    assertEquals(
        List.of(), afterDelivering(10, folder, Trial.Circumstance.DRY_RUN, Outcome.LOADED));
  }

  private List<String> afterDelivering(
      int size, Path folder, Trial.Circumstance circumstance, Outcome expected) throws IOException {
    List<List<@Nullable String>> rows = new ArrayList<>(List.of(Trial.row("id", "name")));
    ids(0, size)
        .forEach(id -> rows.add(Trial.row(id, id.endsWith("0") ? null : "Zoë, \"" + id + "\"")));
    Report report = trial().run(folder, JsonRows.encode(rows), circumstance).report();
    assertEquals(expected, report.outcome(), report.problems()::toString);
    return visibleIds(folder).stream().sorted(Comparator.comparingInt(Integer::parseInt)).toList();
  }

  private static List<String> ids(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }
}
