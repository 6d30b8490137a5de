package io.flatbed.dist.safety;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What counts as the same delivery, and what must not. */
class SameContentIT extends DatabaseTest {
  private static final String ARCHIVED = "files: {path: inbox/*, archive: done/}";
  private static final String APPEND = "sinks: [{table: t}]";
  private static final String DAYS =
      "files: {path: inbox/*, archive: done/, match: '(?P<day>\\d+)-(?P<batch>\\w+).csv'";
  private int sent;

  @BeforeEach
  void table() {
    tables("t (id int, note varchar(20), day_of varchar(20))");
  }

  private List<String> send(int exitCode, String... contents) {
    Stream.of(contents).forEach(content -> feed.put("inbox/" + ++sent + ".csv", content));
    return feed.outcomes(exitCode);
  }

  private String rows() {
    return feed.sql("select count(*) from t").get(0);
  }

  @Test
  void theSameRecordsSavedInAnyWayAreADuplicate() {
    feed.pipeline(ARCHIVED, "source: csv", APPEND);
    feed.loads("id,note\n1,\"a\nb\"\n2,");
    feed.put("inbox/wide.csv", "\uFEFFid\tnote\n1\t\"a\nb\"\n2\t\n".getBytes(UTF_16LE));

    assertThat(
            send(
                0,
                "id,note\n1,\"a\nb\"\n2,\n",
                "id,note\r\n1,\"a\r\nb\"\r\n2,\r\n",
                "sep=;\n\"id\";\"note\"\n\"1\";\"a\nb\"\n\"2\";\"\"\n",
                "id,note\n2,\n\n1,\"a\nb\"\n",
                "note,ID\n\"a\nb\",1\n,2\n"))
        .hasSize(6)
        .containsOnly("duplicate");
    assertThat(rows()).isEqualTo("2");
  }

  @Test
  void aDuplicateIsOneEvenWhereTheTableWouldRefuseItsRows() {
    tables("keyed (id int primary key)");
    feed.pipeline(ARCHIVED, "source: csv", "sinks: [{table: keyed}]");

    assertThat(send(0, "id\n1\n2\n", "id\r\n1\r\n2\r\n")).containsExactly("loaded", "duplicate");
  }

  @Test
  void theHeaderAndTitlesAreContentToo() {
    feed.pipeline(ARCHIVED, "source: {csv: {skip: 1}}", APPEND);

    assertThat(
            send(
                0,
                "Monday\nid,note\n1,2\n",
                "\"Monday\";\r\nid;note\r\n1;2\r\n",
                "Tuesday\nid,note\n1,2\n",
                "Monday\nnote,id\n1,2\n",
                "Monday\nid,note\n2,1\n"))
        .containsExactly("loaded", "duplicate", "loaded", "loaded", "duplicate");
  }

  @Test
  void soIsAHeaderRecord() {
    feed.pipeline(
        ARCHIVED, "source: {csv: {records: {H: {first: [type, day]}, D: [note, id]}}}", APPEND);

    assertThat(send(0, "H,31\nD,1\n", "H;31\r\nD;1\r\n", "H,01\nD,1\n"))
        .containsExactly("loaded", "duplicate", "loaded");
  }

  @Test
  void anotherSheetIsOtherContentButAWorkbookSavedAgainIsNot() throws IOException {
    feed.pipeline("source: {excel: {sheet: '${var:sheet}'}}", APPEND);
    Xlsx book = new Xlsx();
    String[] rows = {book.text("id"), book.number("1", "0")};
    Path file = feed.put("a.xlsx", book.sheet("A", rows).sheet("B", rows).bytes());
    Path again = feed.put("b.xlsx", book.sheet("C", rows).bytes());

    assertThat(feed.outcomes(0, file, "--var", "sheet=A")).containsExactly("loaded");
    assertThat(feed.outcomes(0, file, again, "--var", "sheet=B"))
        .containsExactly("loaded", "duplicate");
    assertThat(feed.outcomes(0, file, "--var", "sheet=1")).containsExactly("duplicate");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                  | {table: {name: t, after: 'update t set day_of = ${file.day}'}}  | 2
          ""                  | {table: t}, {csv: 'out/${file.day}/${file.name}'}               | 2
          ""                  | {table: {name: t, after: 'update t set day_of = ${file.name}'}} | 1
          ", identity: [day]" | {table: t}                                                      | 2
          ", identity: []"    | {table: {name: t, after: 'update t set day_of = ${file.day}'}}  | 1
          """)
  void aGroupThatIsUsedOrDeclaredMakesAnotherDelivery(
      String identity, String sinks, String loaded) {
    feed.pipeline(DAYS + identity + "}", "source: csv", "sinks: [" + sinks + "]");
    Stream.of("01-a", "02-a", "02-b")
        .forEach(name -> feed.put("inbox/" + name + ".csv", "id\n1\n"));
    feed.run(0);

    assertThat(rows()).isEqualTo(loaded);
  }

  @Test
  void anEditOfThePipelineDoesNotMakeAFileNew() {
    feed.pipeline(ARCHIVED, "source: csv", APPEND);
    feed.loads("id\n1\n");
    feed.pipeline(
        ARCHIVED,
        "source: {csv: {encoding: windows-1252}}",
        "steps: [{set: {note: '${file.stem}'}}]",
        APPEND);
    feed.put("inbox/a.csv", "id\n1\n");

    assertThat(feed.outcomes(0)).containsExactly("duplicate");
  }

  @Test
  void aWholeCorrectedFileIsRejectedButOneThatLacksALoadedRecordIsNot() {
    feed.pipeline(ARCHIVED, "source: csv", APPEND, "rejects: {allow: 1}");
    String good = IntStream.range(0, 500).mapToObj(id -> id + ",a\n").collect(joining()) + "7,a\n";
    feed.loads("id,note\nx,a\n" + good);

    assertThat(feed.rejects("id,note\r\n" + good + "500,a\n").messages())
        .contains("corrections alone");
    assertThat(feed.loads("id,note\n" + good.replaceFirst("7,a\n", "") + "500,a\n").outcome())
        .isEqualTo("loaded");
  }

  @Test
  void anotherHostKnowsAWholeCorrectedFileFromTheLedger() throws IOException {
    feed.pipeline(ARCHIVED, "source: csv", APPEND, "rejects: {allow: 1}");
    feed.loads("id\n1\n2\nx\n");
    PathUtils.deleteDirectory(feed.folder.resolve(".flatbed/pipelines"));

    assertThat(feed.rejects("id\n3\n2\n1\n").problems()).containsExactly("loaded-in-part");
    assertThat(feed.loads("id\n3\n2\n").outcome()).isEqualTo("loaded");
  }

  @Test
  void anUpsertTakesAFileWithTheNameSizeAndTimeOfAnother() throws IOException {
    feed.pipeline(ARCHIVED, "source: csv", "sinks: [{table: {name: t, mode: upsert, key: [id]}}]");
    for (String note : List.of("a", "b")) {
      Files.setLastModifiedTime(
          feed.put("inbox/a.csv", "id,note\n1," + note + "\n"), FileTime.fromMillis(0));

      assertThat(feed.outcomes(0)).containsExactly("loaded");
    }
    assertThat(feed.loads("id,note\n1,a\n").outcome())
        .as("Monday's rows sent anew")
        .isEqualTo("loaded");
  }

  @Test
  void aReplayOfALongerCopyIsOneToo() {
    tables("staged");
    feed.pipeline(ARCHIVED, "source: {raw-staging: {table: staged}}", APPEND);
    feed.loads("id\n1\n");
    String longer = feed.rejects("id\n1\n2\n").id();

    assertThat(feed.cli("replay", longer).exits(1).out()).contains("longer-copy");
    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void aCellBesideTheRangeMakesOtherContent() throws IOException {
    tables("by_day");
    Xlsx book = new Xlsx();
    feed.pipeline(
        "files: inbox/*\nsource: {excel: {range: 'A:A', cells: {day: C1}}}",
        "steps: [{set: {day: '${cell.day}'}}]",
        "sinks: [{table: {name: by_day, create: true}}]");
    for (String day : List.of("Monday", "Tuesday")) {
      feed.put(
          "inbox/a.xlsx",
          book.sheet("S", book.text("id") + "<c/>" + book.text(day), book.number("1", "0"))
              .bytes());
      assertThat(feed.outcomes(0)).containsExactly("loaded");
    }
  }
}
