package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InboxIT extends FeedTest {
  private void files(String options, String... more) {
    feed.pipeline(
        "files: {" + options + "}",
        "source: csv",
        more.length == 0 ? TO_FILE : String.join("\n", more));
  }

  private List<String> delivered(int exitCode, Object... arguments) {
    return feed.run(exitCode, arguments).stream()
        .map(
            result ->
                feed.folder.relativize(Path.of(result.json().get("file").asText())).toString())
        .toList();
  }

  @Test
  void filesComeOldestFirstOrByNameAndLitterNever() {
    List.of("b.CSV", "a.csv", ".a.csv", "~$a.csv", "c.csv.part", "c.csv.filepart", "c.csv.tmp")
        .forEach(name -> feed.put("inbox/" + name, "n\n1\n"));
    files("path: inbox/*.csv*");
    assertThat(delivered(0)).containsExactly("inbox/b.CSV", "inbox/a.csv");
    assertThat(delivered(0)).isEmpty();
    files("path: inbox/*.csv*, order: name");
    assertThat(delivered(0, "--force")).containsExactly("inbox/a.csv", "inbox/b.CSV");
  }

  @Test
  void thePipelinesOwnOutputsAreNeverPickedUp() {
    files("path: '**/*', archive: done/", TO_FILE, "rejects: {allow: all}");
    feed.loads("a,b\n1,2\n3\n");
    assertThat(delivered(0, "--force")).isEmpty();
  }

  @Test
  void aMarkerIsWaitedForAndGoesWithItsFile() {
    files("path: inbox/*.csv, ready: '${file.stem}.ok', archive: done/");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(delivered(0)).isEmpty();
    feed.put("inbox/a.ok", "");
    assertThat(delivered(0)).hasSize(1);
    assertThat(feed.listing("done")).containsExactly("a.csv", "a.ok");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 86_400})
  void aFreshFileIsWaitedForEvenIfItsClockIsAhead(long secondsAhead) throws IOException {
    files("path: inbox/*, settle: 10m");
    Instant start = Instant.now();
    Files.setLastModifiedTime(
        feed.put("inbox/a.csv", "n\n1\n"), FileTime.from(start.plusSeconds(secondsAhead)));
    AtomicLong readings = new AtomicLong();
    InstantSource aMinuteForEachReading =
        () -> start.plus(Duration.ofMinutes(readings.getAndIncrement()));

    try (Engine engine =
            Product.engine().clock(aMinuteForEachReading.withZone(ZoneOffset.UTC)).build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(RunOptions.DEFAULT, result -> {})) {
      Report report = run.deliver(run.due().get(0), new Cancellation()).orElseThrow().report();

      assertThat(report.outcome()).isEqualTo(Outcome.LOADED);
      assertThat(report.time().toInstant()).isAfter(start.plus(Duration.ofMinutes(10)));
    }
  }

  @Test
  void aFileThatChangesWhileItIsReadIsNotCommitted() {
    files("path: inbox/*");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(feed.runAndAt("began", () -> feed.put("inbox/a.csv", "n\n1\n2\n")).exits(3).out())
        .contains("changed while it was read");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void aFileReplacedBetweenCommitAndArchiveIsADeliveryOfItsOwn() {
    files("path: inbox/*, archive: done/", "sinks: [{table: {name: t, create: true}}]");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(feed.runAndAt("committed", () -> feed.put("inbox/a.csv", "n\n2\n")).exits(0).err())
        .contains("was replaced");
    assertThat(feed.listing("done")).isEmpty();
    feed.run(0);
    assertThat(feed.sql("select * from t")).containsExactly("1", "2");
    assertThat(feed.text("done/a.csv")).isEqualTo("n\n2\n");
  }

  @Test
  void tooFewFilesOrRowsOrAMissingFolderAreSaid() {
    files("path: inbox/*, expect: 2, min-rows: 2");
    feed.put("inbox/a.csv", "n\n1\n");
    assertThat(feed.run(3))
        .extracting(Delivered::messages)
        .satisfiesExactly(
            first -> assertThat(first).contains("min-rows"),
            second -> assertThat(second).contains("files.expect is 2, but 1"));
    files("path: unmounted/*");
    assertThat(feed.run(3).get(0).messages()).contains("unmounted: no such file or folder");
  }

  @Test
  void anOlderRejectedFileNeverOverwritesALaterOne() {
    files("path: inbox/*", "sinks: [{table: {name: stock, mode: upsert, key: [id]}}]");
    feed.sql("create table stock (id int, qty tinyint)");
    Path older = feed.put("inbox/monday.csv", "id,qty\n1,500\n");
    feed.put("inbox/tuesday.csv", "id,qty\n1,7\n");
    assertThat(feed.outcomes(1)).containsExactly("rejected", "loaded");
    feed.sql("alter table stock alter column qty int");
    assertThat(feed.cli("run").exits(0).err())
        .contains("passed over since a later file has loaded");
    assertThat(feed.sql("select qty from stock")).containsExactly("7");
    assertThat(feed.outcomes(0, older)).containsExactly("loaded");
  }
}
