package io.flatbed.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every source of files must do. A JUnit 5 test implements it, and gives a sample. */
public interface SourceContract {
  /** The source. */
  Trial trial();

  /** A small file of at least two records, all good. */
  byte[] sample() throws IOException;

  /** The sample's header and rows. */
  List<List<@Nullable String>> rows();

  @Test
  default void readsItsSample(@TempDir Path folder) throws IOException {
    Tried tried = trial().reading(folder, sample());
    assertEquals(List.of(), tried.problems());
    assertEquals(rows(), tried.rows());
  }

  @Test
  default void givesTheSameRecordsOnASecondPass(@TempDir Path folder) throws IOException {
    List<List<@Nullable String>> withoutFirst = new ArrayList<>(rows());
    withoutFirst.remove(1);
    assertEquals(
        withoutFirst,
        trial().run(folder, sample(), Trial.Circumstance.FIRST_RECORD_BAD_LATE).rows());
  }

  @Test
  default void blamesTheDataForAFileThatIsCutOrDamaged(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    for (int attempt = 0; attempt < 20; attempt++) {
      byte[] bad =
          attempt % 2 == 0
              ? Arrays.copyOf(sample(), 1 + random.nextInt(sample().length))
              : sample().clone();
      bad[random.nextInt(bad.length)] = (byte) random.nextInt(256);
      Report report = trial().reading(folder, bad).report();
      assertNotEquals(Outcome.FAILED, report.outcome(), report.problems()::toString);
    }
  }

  @Test
  default void makesNoRowsOfBytesThatAreNotOfItsFormat(@TempDir Path folder) throws IOException {
    Random random = new Random(2);
    for (int attempt = 0; attempt < 5; attempt++) {
      byte[] noise = new byte[4099];
      random.nextBytes(noise);
      Report report = trial().reading(folder, noise).report();
      assertNotEquals(Outcome.FAILED, report.outcome(), report.problems()::toString);
      assertEquals(0, report.counts().loaded(), "records made of noise");
    }
  }

  /** No format need tell that the last value is cut, but all before it must be the sample's own. */
  @Test
  default void inventsNoRowForAFileThatIsCut(@TempDir Path folder) throws IOException {
    byte[] sample = sample();
    for (int length = sample.length - 1; length > 0; length -= 1 + sample.length / 40) {
      List<List<@Nullable String>> read =
          trial().reading(folder, Arrays.copyOf(sample, length)).rows();
      assertTrue(
          read.size() <= rows().size(),
          "more rows from the first " + length + " bytes than from all");
      for (List<@Nullable String> row : read.subList(0, Math.max(0, read.size() - 1))) {
        assertTrue(rows().contains(row), row + " from the first " + length + " bytes");
      }
    }
  }
}
