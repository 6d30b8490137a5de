package io.flatbed.dist.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RetainIT extends FeedTest {
  private final MovingClock clock = new MovingClock();

  @Test
  void onlyWhatFlatbedArchivedGoesAndNothingLoadsTwiceForIt() throws IOException {
    feed.pipeline(
        "files: {path: inbox/*.csv, ready: '${file.stem}.ok', archive: archive/, quarantine: bad/,"
            + " retain: 30d, settle: 0s}",
        "source: csv",
        "rejects: {path: 'rejects/${file.name}'}",
        "sinks: [{table: {name: t, create: true}}, {csv: 'out/${file.name}'}]");
    feed.put("archive/theirs.csv", "older than all");
    arrive("old", "m,n\n1,1\n");
    arrive("edited", "m,n\n2,2\n");
    arrive("bad", "m,n\n1,2,3\n");
    runAt("2025-01-01T00:00:00Z");
    feed.put("archive/edited.csv", "somebody's notes");
    arrive("recent", "m,n\n3,3\n");
    runAt("2025-01-30T00:00:00Z");
    assertThat(feed.listing("archive")).hasSize(7);

    runAt("2025-02-01T00:00:00Z");
    assertThat(feed.listing("archive"))
        .containsExactly("edited.csv", "recent.csv", "recent.ok", "theirs.csv");
    assertThat(feed.listing("rejects")).isEmpty();
    assertThat(feed.listing("bad")).contains("bad.csv");
    assertThat(feed.listing("out")).hasSize(3);
    assertThat(feed.cli("history").out())
        .contains("recent.csv")
        .doesNotContain("old.csv", "edited.csv");

    runAt("2025-12-01T00:00:00Z");
    assertThat(feed.cli("history").out()).as("the newest stays").contains("recent.csv");
    arrive("old", "m,n\n1,1\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void aMarkAndTheRecordOfAFileThatStaysOutlastIt() throws IOException {
    feed.pipeline(
        "files: {path: inbox/*.csv, retain: 1d, settle: 0s}",
        "source: csv",
        "sinks: [{csv: 'out/${delivery}.csv'}]");
    arrive("a", "n\n1\n");
    arrive("b", "n\n2\n");
    runAt("2025-01-01T00:00:00Z");
    runAt("2025-02-01T00:00:00Z");
    runAt("2025-03-01T00:00:00Z");
    assertThat(feed.listing("out")).hasSize(2);

    feed.pipeline(
        "name: export",
        "files: {retain: 1d}",
        "source: {query: {sql: select 7 n, since: n, empty: skip}}",
        "sinks: [{csv: 'sent/${delivery}.csv'}]");
    runAt("2025-01-01T00:00:00Z");
    runAt("2025-02-01T00:00:00Z");
    runAt("2025-03-01T00:00:00Z");
    assertThat(feed.listing("sent")).hasSize(1);
  }

  private void arrive(String stem, String rows) {
    feed.put("inbox/" + stem + ".csv", rows);
    feed.put("inbox/" + stem + ".ok", "");
  }

  private void runAt(String instant) throws IOException {
    clock.set(instant);
    try (Engine engine = Product.engine().clock(clock).build();
        Run run =
            engine
                .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
                .feed()
                .begin(
                    RunOptions.DEFAULT,
                    result -> assertThat(result.exitCode()).as("%s", result).isLessThan(2))) {
      run.deliverDue(new Cancellation());
    }
  }
}
