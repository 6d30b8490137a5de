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
}
