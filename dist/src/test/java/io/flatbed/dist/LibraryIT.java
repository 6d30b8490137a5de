package io.flatbed.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Ports;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.DeliveryRequest;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Engine;
import io.flatbed.engine.HistoryPage;
import io.flatbed.engine.HistoryQuery;
import io.flatbed.engine.Loaded;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.Place;
import io.flatbed.engine.Result;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The public package, as a program that embeds Flatbed uses it. */
class LibraryIT extends FeedTest {
  private static final String TO_TABLE =
      "files: {path: inbox/*, archive: done/}\n"
          + "source: csv\n"
          + "sinks: [{table: {name: t, create: true}}]";

  private final List<Result> heard = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private Consumer<String> crashPoints = point -> {};
  private final Engine engine =
      Product.engine()
          .warnings(warnings::add)
          .crashPoints(point -> crashPoints.accept(point))
          .build();

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  private Loaded load(String yaml) {
    return engine.load(PipelineText.of(yaml, feed.pipelineFile()), Settings.NONE);
  }

  private Run begin(String yaml) throws IOException {
    return load(yaml).feed().begin(RunOptions.DEFAULT, heard::add);
  }

  private static Optional<Outcome> deliver(Run run, DeliveryRequest request) throws IOException {
    return run.deliver(request, new Cancellation()).map(result -> result.report().outcome());
  }

  private static List<String> names(HistoryPage page) {
    return page.deliveries().stream()
        .map(past -> Path.of(past.report().file()).getFileName().toString())
        .toList();
  }

  @Test
  void mistakesComeAsDataWithTheirLines() {
    assertThat(load("source: cvs\nsinks:\n  - csv: {pth: a.csv}").diagnostics())
        .extracting(
            found ->
                found.kind()
                    + " "
                    + found.place().line()
                    + " "
                    + found.message().replaceFirst(".*; ", ""))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("MISTAKE 1 "),
            second -> assertThat(second).isEqualTo("MISTAKE 3 did you mean path?"));
    assertThat(load("source: csv\n\tsinks: []").diagnostics())
        .extracting(Diagnostic::place)
        .containsExactly(new Place(feed.pipelineFile().toString(), 2));
    assertThat(engine.load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE).diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("no such file or folder");
    assertThat(feed.listing(".")).isEmpty();
  }

  @Test
  void whatIsDueIsDeliveredOneAtATimeAndOnce() throws IOException {
    Path first = feed.put("inbox/b.csv", "n\n1\n");
    Path second = feed.put("inbox/a.csv", "n\n2\n");
    try (Run run = begin(INBOX + "\n" + TO_FILE)) {
      List<DeliveryRequest> due = run.due();
      assertThat(due)
          .containsExactly(new DeliveryRequest.DueFile(first), new DeliveryRequest.DueFile(second));

      assertThat(deliver(run, due.get(0))).contains(Outcome.LOADED);

      assertThat(deliver(run, due.get(0))).isEmpty();
      assertThat(run.due()).containsExactly(due.get(1));
      assertThat(deliver(run, new DeliveryRequest.DueFile(feed.put("inbox/c.csv.part", "n\n3\n"))))
          .isEmpty();
      assertThat(deliver(run, new DeliveryRequest.DueFile(feed.put("elsewhere.csv", "n\n3\n"))))
          .isEmpty();
    }
    assertThat(feed.listing("out")).containsExactly("b.csv");
  }

  @Test
  void aCancelledDeliveryChangesNothingAndTouchesNoOther() throws IOException {
    feed.put("inbox/a.csv", "n\n1\n");
    feed.put("inbox/b.csv", "n\n2\n");
    Cancellation cancellation = new Cancellation();
    crashPoints = point -> cancellation.cancel();
    try (Run run = begin(TO_TABLE)) {
      List<DeliveryRequest> due = run.due();

      assertThat(run.deliver(due.get(0), cancellation).orElseThrow().report().outcome())
          .isEqualTo(Outcome.FAILED);

      assertThat(run.isHalted()).isTrue();
      assertThat(deliver(run, due.get(1))).as("the second may not overtake it").isEmpty();
    }
    assertThat(feed.listing("done")).isEmpty();
    try (Run run = begin(TO_TABLE)) {
      run.deliverDue(new Cancellation());
    }
    feed.pipeline(TO_TABLE);
    assertThat(feed.sql("select n from t")).containsExactly("1", "2");
  }

  @Test
  void aRunHoldsTheLockUntilItIsClosed() throws IOException {
    Run first = begin(TO_TABLE);
    assertThatThrownBy(() -> begin(TO_TABLE))
        .isInstanceOf(FailedException.class)
        .hasMessageContaining("is locked by");
    first.close();

    try (Run second = begin(TO_TABLE)) {
      first.close();
      assertThatThrownBy(() -> begin(TO_TABLE)).isInstanceOf(FailedException.class);
      assertThatThrownBy(first::due).hasMessageContaining("closed");
      assertThat(second.due()).isEmpty();
    }
  }

  @Test
  void aLossLetsANamedFileThroughButNothingThatIsDue() throws IOException {
    feed.pipeline(TO_TABLE);
    feed.loads("n\n1\n");
    feed.sql("delete from flatbed_deliveries");
    feed.put("inbox/b.csv", "n\n2\n");
    try (Run run = begin(TO_TABLE)) {
      assertThat(deliver(run, new DeliveryRequest.NamedFile(feed.put("c.csv", "n\n3\n"))))
          .contains(Outcome.LOADED);

      assertThat(run.due()).isEmpty();
    }
    assertThat(heard.get(1).toJson()).contains("no longer has 1 of the deliveries");
  }

  @Test
  void checkAndPreviewGiveDataAndChangeNothing() throws IOException {
    feed.put("inbox/a.csv", "n\n1\n2\n");
    io.flatbed.engine.Feed loaded = load(INBOX + "\nsinks:\n  - table: absent").feed();

    assertThat(loaded.check())
        .extracting(found -> found.kind() + " " + found.place().line())
        .containsExactly("NOTE 0", "NOTE 2", "FAILURE 4");
    assertThat(loaded.preview(1).tables().get(0).rows()).containsExactly(List.of("1"));
    assertThat(loaded.history(HistoryQuery.latest(1)).deliveries()).isEmpty();
  }

  @Test
  void theHistoryComesByThePage() throws IOException {
    for (int number = 0; number < 7; number++) {
      feed.put(
          "inbox/" + number + ".csv",
          (number < 3 ? "a,b\n" : "b,c\n") + (number % 3 == 1 ? "short\n1,2\n" : "1,2\n"));
    }
    feed.pipeline("files: {path: inbox/*, archive: done/, quarantine: bad/}\nsource: csv", TO_FILE);
    feed.run(1);
    io.flatbed.engine.Feed loaded = load(feed.text("feed.yaml")).feed();

    HistoryPage first = loaded.history(HistoryQuery.latest(4));
    feed.loads("x\n1\n");
    HistoryPage second = loaded.history(first.next().orElseThrow());

    assertThat(names(first)).containsExactly("6.csv", "5.csv", "4.csv", "3.csv");
    assertThat(first.deliveries())
        .extracting(past -> past.change().added())
        .containsExactly(List.of(), List.of(), List.of(), List.of("c"));
    assertThat(names(second)).containsExactly("2.csv", "1.csv", "0.csv");
    assertThat(second.next()).isEmpty();
    HistoryPage rejected = loaded.history(HistoryQuery.latest(1).withOutcomes(Outcome.REJECTED));
    assertThat(names(rejected)).containsExactly("4.csv");
    assertThat(names(loaded.history(rejected.next().orElseThrow()))).containsExactly("1.csv");
    assertThat(names(loaded.history(HistoryQuery.latest(9).withText("2.CSV"))))
        .containsExactly("2.csv");
  }

  @Test
  void noPasswordLeavesTheEngine() throws IOException {
    feed.put("inbox/a.csv", "n\n1\n");
    String yaml =
        TO_TABLE
            + "\nconnections: {default: {url: 'jdbc:postgresql://127.0.0.1:"
            + Ports.free()
            + "/db', password: '127.0.0.1'}}";
    try (Run run = begin(yaml)) {
      run.deliverDue(new Cancellation());
    }

    assertThat(heard.get(0).report().problems().toString() + warnings + load(yaml).feed().check())
        .contains("***")
        .doesNotContain("127.0.0.1");
  }
}
