package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.Product;
import io.flatbed.engine.Amendments;
import io.flatbed.engine.BadRecordList;
import io.flatbed.engine.Cancellation;
import io.flatbed.engine.Engine;
import io.flatbed.engine.PipelineText;
import io.flatbed.engine.ProjectHistory;
import io.flatbed.engine.Run;
import io.flatbed.engine.RunOptions;
import io.flatbed.engine.Settings;
import io.flatbed.engine.Submission;
import io.flatbed.engine.Trial;
import io.flatbed.testkit.Delivered;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people hand in and mend, through the library. */
class SubmissionsIT extends FeedTest {
  private static final String TYPED =
      "steps: [{map-headers: {columns: {id: integer, note: text}}}]";
  private static final String TO_TABLE = "sinks: [{table: {name: t, create: true}}]";

  private final Engine engine = Product.engine().build();
  private int submissions;

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  private Report submit(Submission.Subject subject, Amendments.Edit... edits) throws IOException {
    try (Run run = begin(RunOptions.DEFAULT)) {
      return run.deliver(
              new Submission(
                  "s" + submissions++,
                  "someone",
                  subject,
                  new Amendments(List.of(), List.of(edits))),
              new Cancellation())
          .orElseThrow()
          .report();
    }
  }

  private Trial tryOut(Submission.Subject subject) throws IOException {
    try (Run run = begin(new RunOptions(true, false))) {
      return run.tryOut(
              new Submission("trial", "someone", subject, Amendments.NONE),
              Files.createTempDirectory(feed.folder, "trial"),
              new Cancellation())
          .orElseThrow();
    }
  }

  private Run begin(RunOptions options) throws IOException {
    return engine
        .load(PipelineText.inFile(feed.pipelineFile()), Settings.NONE)
        .feed()
        .begin(options, result -> {});
  }

  private static Amendments.Edit edit(long line, int cell, String was, String now) {
    return new Amendments.Edit(0, List.of(line), cell, "", was, now);
  }

  private static String idOf(Delivered delivery) {
    return delivery.json().get("delivery").asText();
  }

  @Test
  void aRejectedFileThatStaysInTheInboxIsDoneOnceItIsMended() throws IOException {
    feed.pipeline(INBOX, TYPED, TO_TABLE);
    Submission.Subject rejected =
        new Submission.RejectedFile(idOf(feed.rejects("id,note\n1,\"\"\nx,b\n3,c,d\n4\n")));
    assertThat(submit(rejected, edit(3, 0, "y", "2")).problems().get(0).problem().code())
        .isEqualTo("cannot-mend");
    assertThat(submit(rejected, edit(9, 0, "x", "2")).problems().get(0).problem().code())
        .isEqualTo("cannot-mend");
    assertThat(submit(rejected, edit(3, 0, "x", "2"), edit(4, 1, "c", "c d")).counts().rejected())
        .isEqualTo(2);

    assertThat(
            submit(
                    rejected,
                    edit(3, 0, "x", "2"),
                    edit(4, 1, "c", "c d"),
                    edit(4, 2, "d", ""),
                    edit(5, 1, "", "e"))
                .outcome())
        .isEqualTo(Outcome.LOADED);
    assertThat(feed.sql("select id, note from t where id > 1 order by id"))
        .containsExactly("2,b", "3,c d", "4,e");
    assertThat(feed.outcomes(0)).isEmpty();
    assertThatThrownBy(() -> submit(rejected, edit(3, 0, "x", "7")))
        .hasMessageContaining("has loaded since");
  }

  @Test
  void aFileThatWasReplacedOrOvertakenIsNotMended() throws IOException {
    feed.pipeline(INBOX, TYPED, "sinks: [{table: {name: t, create: true, mode: upsert, key: id}}]");
    Submission.Subject rejected =
        new Submission.RejectedFile(idOf(feed.rejects("id,note\nx,old\n")));
    feed.put("inbox/a.csv", "id,note\nx,new\n");
    assertThatThrownBy(() -> submit(rejected, edit(2, 0, "x", "1")))
        .hasMessageContaining("no longer as it was");
    feed.run(1);
    submit(new Submission.NewFile(feed.put("desk/b.csv", "id,note\n1,newer\n")));
    assertThatThrownBy(() -> submit(rejected, edit(2, 0, "x", "1")))
        .hasMessageContaining("could undo that");
  }

  @Test
  void aQuarantinedFileKeepsTheValuesOfItsFirstName() throws IOException {
    feed.pipeline(
        "files: {path: inbox/*, match: '(?P<shop>[a-z]+)\\.csv', quarantine:"
            + " 'bad/${delivery}.txt'}",
        "source: csv",
        "steps: [{map-headers: {columns: {id: integer}}}, {set: {shop: '${file.shop}'}}]",
        TO_TABLE);
    submit(new Submission.RejectedFile(idOf(feed.rejects("id\nx\n"))), edit(2, 0, "x", "1"));
    assertThat(feed.sql("select id, shop from t")).containsExactly("1,a");
  }

  @Test
  void aSinkThatCopiesBytesGetsTheMendedValues() throws IOException {
    feed.pipeline(INBOX, "sinks: [{split: {path: 'out/${part}.csv', rows: 9}}]");
    submit(
        new Submission.NewFile(feed.put("desk/a.csv", "id;note\n1;old\n")),
        edit(2, 1, "old", "new"));
    assertThat(feed.text("out/" + feed.listing("out").get(0)))
        .contains("new")
        .doesNotContain("old");
  }

  @Test
  void anEditDoesNotLetACorrectedRecordInAgain() throws IOException {
    feed.pipeline(INBOX, TYPED, TO_TABLE, "rejects: {allow: 2, path: rejects.csv}");
    String partial = idOf(feed.loads("id,note\n1,a\n2,b,extra\nx,c\n"));
    Function<String, Submission.Subject> copy =
        name -> new Submission.BadRecords(partial, feed.put(name, feed.text("rejects.csv")), true);
    submit(copy.apply("one.csv"), edit(3, 2, "extra", ""));
    Report again =
        submit(
            copy.apply("two.csv"),
            edit(3, 2, "extra", ""),
            edit(3, 1, "b", "B"),
            edit(4, 0, "x", "3"));
    assertThat(again.problems())
        .map(found -> found.problem().code())
        .containsExactly("corrected-before");
    assertThat(feed.sql("select id from t order by id")).containsExactly("1", "2", "3");
    assertThat(
            submit(
                    new Submission.BadRecords(
                        partial, feed.put("whole.csv", "id,note\n9,z\n"), false))
                .outcome())
        .isEqualTo(Outcome.REJECTED);
  }

  @Test
  void filesThatComeTogetherAreHandedInAsOneZipAndMendedByInput() throws IOException {
    feed.pipeline(
        "files: {path: inbox/*.csv, together: true}",
        "source: csv",
        TYPED,
        "sinks: [{table: {name: t, create: true, mode: replace}}]");
    assertThat(submit(new Submission.NewFile(feed.put("desk/a.csv", "id\n1\n"))).outcome())
        .isEqualTo(Outcome.REJECTED);

    Path zip = feed.folder.resolve("desk/all.zip");
    try (FileSystem entries = FileSystems.newFileSystem(zip, Map.of("create", true))) {
      Files.writeString(entries.getPath("a.csv"), "id\n1\n");
      Files.writeString(entries.getPath("b.csv"), "id\nx\n");
    }
    assertThat(tryOut(new Submission.NewFile(zip)).badRecords()).containsOnlyKeys(1);
    submit(new Submission.NewFile(zip), new Amendments.Edit(1, List.of(2L), 0, "id", "x", "2"));
    assertThat(feed.sql("select id from t order by id")).containsExactly("1", "2");
  }

  @Test
  void badRecordsComeAsDataWhateverTheirValues() throws IOException {
    feed.pipeline(
        INBOX,
        "steps:",
        "  - map-headers: {columns: {id: {type: integer, aliases: [Nº]}, due date: date}}",
        "  - check: {id: {unique: true, required: true}}",
        TO_TABLE);
    BadRecordList list =
        tryOut(
                new Submission.NewFile(
                    feed.put(
                        "desk/a.csv",
                        "Nº,Due Date\n"
                            + "a | b: c,2024-01-01\n"
                            + "\"=ø\n"
                            + "\"\"\",never\n"
                            + ",2024-01-01\n"
                            + " a | b: c,2024-01-01\n"
                            + "a | b: c,2024-01-01\n")))
            .badRecords()
            .get(0);

    assertThat(list.headers()).containsExactly("Nº", "Due Date");
    assertThat(list.rules())
        .map(rule -> rule.column() + " " + rule.records())
        .containsExactly("id 4", "due date 1", "id 1");
    assertThat(list.get(1).cells()).containsExactly("=ø\n\"", "never");
    assertThat(list.get(1).reasons()).map(reason -> reason.cell().getAsInt()).containsExactly(0, 1);
    assertThat(list.get(2).reasons()).map(reason -> reason.cell().getAsInt()).containsExactly(0);
    assertThat(list.linesLike(list.get(0), 0)).containsExactly(2L, 7L);
    assertThat(list.linesLike(list.get(0), 1)).containsExactly(2L);
  }

  @Test
  void theHistoryInMemoryFollowsAppendsAndRewrites() throws IOException {
    feed.put("flatbed.yaml", "pipelines: feed.yaml");
    feed.pipeline("name: a", INBOX, TO_FILE);
    ProjectHistory history = engine.project(feed.folder, Settings.NONE).history();
    assertThat(history.of("a")).isEmpty();
    String first = idOf(feed.loads("n\n1\n"));
    assertThat(history.of("a")).map(ProjectHistory.Summary::delivery).containsExactly(first);
    String second = idOf(feed.loads("n\n2\n"));
    String file = ".flatbed/pipelines/a/history.jsonl";
    feed.put(file, feed.text(file).lines().toList().get(1) + "\ndamaged\n{\"cut");
    assertThat(history.of("a")).map(ProjectHistory.Summary::delivery).containsExactly(second);
    String third = idOf(feed.loads("n\n3\n"));
    assertThat(history.find("a", third).orElseThrow().report().counts().loaded()).isOne();
    assertThat(history.find("a", first)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3,c", "y,c"})
  void theSendersOwnCorrectionDoesNotLoadBesideAMend(String last) throws IOException {
    feed.pipeline(INBOX, TYPED, TO_TABLE, "rejects: {allow: 1}");
    submit(
        new Submission.NewFile(feed.put("desk/a.csv", "id,note\n1,a\nx,b\n" + last + "\n")),
        edit(3, 0, "x", "2"));
    feed.put("inbox/other.csv", "id,note\n1,a\n22,b\n3,c\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("loaded-in-part");
  }

  @Test
  void aHeaderThatWasLeftOutStillCountsAndStaysOutOfCorrections() throws IOException {
    feed.pipeline(INBOX, TYPED, TO_TABLE, "rejects: {allow: 1, path: rejects.csv}");
    Amendments mapped =
        new Amendments(
            List.of(new Amendments.Rename("nr", "id"), new Amendments.Rename("junk", null)),
            List.of());
    try (Run run = begin(RunOptions.DEFAULT)) {
      run.deliver(
          new Submission(
              "s",
              "someone",
              new Submission.NewFile(feed.put("desk/a.csv", "nr,junk\n1,j\nx,k\n")),
              mapped),
          new Cancellation());
    }
    feed.put("inbox/corrections.csv", feed.text("rejects.csv").replace(",x,", ",2,"));
    assertThat(feed.outcomes(0)).containsExactly("loaded");

    feed.pipeline(
        INBOX, TYPED.replace("text}", "text}, ignore: junk"), TO_TABLE, "rejects: {allow: 1}");
    feed.put("inbox/again.csv", "id,junk\n1,j\nx,k\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void whereRowsAreOverwrittenAnUploadKeepsItsPlaceAmongTheInboxesFiles() throws IOException {
    feed.pipeline(INBOX, TYPED, "sinks: [{table: {name: t, create: true, mode: upsert, key: id}}]");
    feed.put("inbox/monday.csv", "id,note\n1,monday\n");
    Submission tuesday =
        new Submission(
            "s",
            "someone",
            new Submission.NewFile(feed.put("desk/tuesday.csv", "id,note\n1,tuesday\n")),
            Amendments.NONE);
    try (Run run = begin(RunOptions.DEFAULT)) {
      assertThat(run.deliver(tuesday, new Cancellation())).isEmpty();
    }
    feed.run(0);
    submit(tuesday.subject());

    Submission.Subject wednesday =
        new Submission.NewFile(feed.put("desk/wednesday.csv", "id,note\n1,wednesday\n"));
    feed.put("inbox/thursday.csv", "id,note\n1,thursday\n");
    feed.run(0);
    assertThatThrownBy(() -> submit(wednesday))
        .hasMessageContaining("thursday.csv has loaded since");
    assertThat(feed.sql("select note from t")).containsExactly("thursday");
  }

  @Test
  void ofTwoRejectedVersionsOnlyTheLaterIsMended() throws IOException {
    feed.pipeline("files: {path: inbox/*, quarantine: bad/}", "source: csv", TYPED, TO_TABLE);
    Submission.Subject first =
        new Submission.RejectedFile(idOf(feed.rejects("id,note\n1,old\nx,b\n")));
    Submission.Subject second =
        new Submission.RejectedFile(idOf(feed.rejects("id,note\n1,new\nx,b\n")));
    assertThatThrownBy(() -> submit(first, edit(3, 0, "x", "2")))
        .hasMessageContaining("a.csv has come since");
    assertThat(submit(second, edit(3, 0, "x", "2")).outcome()).isEqualTo(Outcome.LOADED);
  }

  @Test
  void correctionsGoOnlyToTheirOwnDeliveryAndAMendThatComesSecondIsNoDelivery() throws IOException {
    feed.pipeline(INBOX, TYPED, TO_TABLE, "rejects: {allow: 1, path: rejects.csv}");
    String one = idOf(feed.loads("id,note\n1,a\nx,b\n"));
    String other = idOf(feed.loads("id,note\n3,a\ny,b\n"));
    Path rejects = feed.put("copy.csv", feed.text("rejects.csv"));
    assertThat(
            submit(new Submission.BadRecords(other, rejects, false), edit(3, 0, "x", "2"))
                .problems()
                .get(0)
                .problem()
                .message())
        .contains("another delivery");

    submit(new Submission.BadRecords(one, rejects, true), edit(3, 0, "x", "2"));
    assertThatThrownBy(
            () -> submit(new Submission.BadRecords(one, rejects, true), edit(3, 0, "x", "22")))
        .hasMessageContaining("corrected meanwhile");
  }

  @Test
  void aClockThatWasAheadDoesNotHideALaterLoad() throws IOException {
    feed.pipeline("files: {path: inbox/*, quarantine: bad/}", "source: csv", TYPED, TO_TABLE);
    String id = idOf(feed.rejects("id,note\nx,a\n"));
    String history = ".flatbed/pipelines/feed/history.jsonl";
    feed.put(history, feed.text(history).replace(id, "9" + id));
    feed.loads("id,note\n1,a\n");
    assertThatThrownBy(() -> submit(new Submission.RejectedFile("9" + id), edit(2, 0, "x", "2")))
        .hasMessageContaining("has loaded since");
  }
}
