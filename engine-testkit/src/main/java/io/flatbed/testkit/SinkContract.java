package io.flatbed.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.flatbed.api.commit.FileEffect;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.engine.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /**
   * The name that stands there with each id, empty for a null. Give it unless the sink keeps no
   * names.
   */
  default Optional<Map<String, String>> visibleNames(Path folder) throws IOException {
    return Optional.empty();
  }

  @Test
  default void writesEveryRowOfSeveralBatchesOnce(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.deliver(10_000, Trial.Circumstance.PLAIN, Outcome.LOADED);
    sink.assertVisible(0, 10_000);
  }

  @Test
  default void takesADeliveryOfNoRows(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.deliver(0, Trial.Circumstance.PLAIN, Outcome.LOADED);
    sink.assertVisible(0, 0);
  }

  @Test
  default void keepsNothingOfADiscardedPass(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.deliver(10_000, Trial.Circumstance.FIRST_RECORD_BAD_LATE, Outcome.PARTIAL);
    sink.assertVisible(1, 10_000);
  }

  @Test
  default void showsNothingOfARejectedDelivery(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.deliver(10_000, Trial.Circumstance.REJECTED_LATE, Outcome.REJECTED);
    sink.assertVisible(0, 0);
  }

  @Test
  default void showsNothingOfADryRun(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.deliver(10, Trial.Circumstance.DRY_RUN, Outcome.LOADED);
    sink.assertVisible(0, 0);
  }

  /** A file's copy is a delivery of its own only to a sink of files. */
  @Test
  default void writesTheSameContentToATableOnce(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    sink.putInInbox("first", 10);
    Report first = sink.runInbox().get(0).report();
    assertEquals(List.of(), sink.runInbox());
    if (!first.tables().isEmpty()
        || trial().effects(folder).stream().anyMatch(TableEffect.class::isInstance)) {
      sink.putInInbox("copy", 10);
      assertEquals(List.of(0), sink.runInbox().stream().map(Result::exitCode).toList());
    }
    sink.assertVisible(0, 10);
  }

  @Test
  default void writesEachRowOnceWhereverItsCommitIsCut(@TempDir Path folders) throws IOException {
    boolean wasCut = true;
    for (int points = 0; wasCut; points++) {
      SinkTrials sink =
          new SinkTrials(this, Files.createDirectory(folders.resolve("after-" + points)));
      sink.putInInbox("input", 10);
      wasCut = sink.runInboxUntil(points);
      for (Result result : sink.runInbox()) {
        assertEquals(0, result.exitCode(), result::toString);
      }
      sink.assertVisible(0, 10);
    }
  }

  /** A sink need not declare its files, but one that declares any declares all. */
  @Test
  default void writesOnlyTheFilesThatItDeclares(@TempDir Path folder) throws IOException {
    SinkTrials sink = new SinkTrials(this, folder);
    List<FileEffect> declared =
        trial().effects(folder).stream()
            .filter(FileEffect.class::isInstance)
            .map(FileEffect.class::cast)
            .toList();
    for (String output : sink.deliver(10, Trial.Circumstance.PLAIN, Outcome.LOADED).outputs()) {
      assertTrue(
          declared.isEmpty()
              || output.endsWith(JsonRows.COLLECTED)
              || declared.stream().anyMatch(effect -> sink.covers(effect, output)),
          output + " is not among " + declared);
    }
  }
}
