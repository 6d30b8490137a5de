package io.flatbed.dist.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TogetherIT extends DatabaseTest {
  private static final String REPLACE = "sinks: [{table: {name: t, mode: replace}}]";

  @BeforeEach
  void oneTable() {
    tables("t (id int, name varchar(9) default 'none')");
  }

  private void together(String options, String... rest) {
    feed.pipeline(
        "files: {path: inbox/*.csv, together: true, " + options + "}\nsource: csv",
        String.join("\n", rest));
  }

  private List<String> rows() {
    return feed.sql("select id, name from t order by id");
  }

  @Test
  void aReplaceAlsoReadsTheFilesThatStayed() {
    together("", REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "name,id\nb,2\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.outcomes(0)).isEmpty();
    feed.put("inbox/b.csv", "id\n3\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(rows()).containsExactly("1,none", "3,none");
  }

  @Test
  void oneBadFileKeepsAllOutUntilItIsMended() {
    together("archive: archive/", "sinks: [{table: t}]");
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\nx\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("b.csv 2 id not-a-number");
    assertThat(rows()).isEmpty();
    feed.put("inbox/b.csv", "id\n2\n");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(feed.listing("archive")).containsExactly("a.csv", "b.csv");
  }

  @Test
  void itWaitsForEveryMarkerAndForEnoughFiles() {
    together("expect: 2, ready: '${file.stem}.ok'", REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/a.ok", "");
    assertThat(feed.cli("run").exitCode()).isNotZero();
    feed.put("inbox/b.csv", "id\n2\n");
    assertThat(feed.cli("run").err()).contains("b.csv has no marker yet");
    assertThat(rows()).isEmpty();
    feed.put("inbox/b.ok", "");
    assertThat(feed.outcomes(0)).containsExactly("loaded");
    assertThat(rows()).hasSize(2);
  }

  @Test
  void whatWasAppendedAloneOrAmongOthersIsNotAppendedAgain() {
    feed.pipeline(
        "files: {path: inbox/*.csv, archive: archive/}\nsource: csv", "sinks: [{table: t}]");
    feed.loads("id\n1\n");
    together("archive: archive/", "sinks: [{table: t}]");
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\n2\n");
    feed.put("inbox/c.csv", "id\r\n2\r\n");
    assertThat(feed.run(0).get(0).texts("/notes"))
        .filteredOn(note -> note.contains("is left out"))
        .hasSize(2);
    feed.put("inbox/d.csv", "id\n2\n");
    assertThat(feed.outcomes(0)).containsExactly("duplicate");
    assertThat(rows()).containsExactly("1,none", "2,none");
  }

  @Test
  void uniqueAndRowNumbersSpanTheInputs() {
    together(
        "",
        "steps: [{check: {id: {unique: true}}}, {derive: {name: ROW_NUMBER()}}]",
        "rejects: {allow: 1}",
        "sinks: [{table: t}]");
    feed.put("inbox/a.csv", "id\n1\n2\n");
    feed.put("inbox/b.csv", "id\n2\n3\n");
    assertThat(feed.run(0).get(0).messages()).contains("is also on line 3 of a.csv");
    assertThat(rows()).containsExactly("1,1", "2,2", "3,3");
  }

  @Test
  void aBadRowKeepsItsInputAndLineThroughASort() {
    together("", "steps: [{sort: id desc}]", "sinks: [{table: t}]");
    feed.put("inbox/a.csv", "id\n1\nx\n");
    feed.put("inbox/b.csv", "id\ny\n2\n");
    assertThat(feed.run(1).get(0).problems())
        .containsExactly("a.csv 3 id not-a-number", "b.csv 2 id not-a-number");
  }

  @Test
  void inputsWithOtherColumnsRunTheSinksSqlOnceAndMustAgree() {
    together(
        "",
        "sinks: [{table: {name: t, mode: upsert, key: id, before: 'insert into t (id) values (0)',"
            + " after: 'insert into t (id) values (9)'}}]");
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id,name\n1,b\n");
    feed.put("inbox/c.csv", "id\n2\n");
    feed.put("inbox/d.csv", "id,name\n1,d\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("d.csv 2 id repeated-key");
    feed.delete("inbox/d.csv");
    feed.run(0);
    assertThat(rows()).containsExactly("0,none", "1,b", "2,none", "9,none");
  }

  @Test
  void replacingTwiceInOneRunNamesTogether() {
    feed.pipeline(INBOX, REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\n2\n");
    assertThat(feed.cli("run").exits(0).err()).contains("files.together: true");
  }

  @Test
  void badRecordsReachTheirTableOnceWithTheirInputs() {
    tables("t (id int, name varchar(9))", "bad_rows");
    together("", "rejects: {table: bad_rows}", "sinks: [{table: t}]");
    feed.put("inbox/a.csv", "id,name\n=x,\"a\"\"\"\n");
    feed.put("inbox/b.csv", "id,name\n1,a\n2,b,3\n");
    feed.run(1);
    feed.run(1);
    assertThat(feed.sql("select input, line, record from bad_rows order by line"))
        .containsExactly(
            "a.csv,2,\"{\"\"id\"\":\"\"=x\"\",\"\"name\"\":\"\"a\\\"\"\"\"}\"",
            "b.csv,3,\"{\"\"id\"\":\"\"2\"\",\"\"name\"\":\"\"b\"\",\"\"_extra\"\":[\"\"3\"\"]}\"");
  }

  @Test
  void aSnapshotMayReturnToAnEarlierState() {
    together("", REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    for (int id : List.of(2, 3, 2)) {
      feed.put("inbox/b.csv", "id\n" + id + "\n");
      assertThat(feed.outcomes(0)).containsExactly("loaded");
      assertThat(rows()).containsExactly("1,none", id + ",none");
    }
  }

  @Test
  void aReplaceTakesNoEmptyInputAndNoneTwice() {
    together("", REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("b.csv too-few-rows");
    feed.put("inbox/b.csv", "id\n1\n");
    assertThat(feed.run(0).get(0).texts("/notes"))
        .anyMatch(note -> note.startsWith("b.csv is left out"));
    assertThat(rows()).containsExactly("1,none");
  }

  @Test
  void aNamedFileIsJoinedByThoseThatStayed() {
    together("", REPLACE);
    feed.put("inbox/a.csv", "id\n1\n");
    Path named = feed.put("inbox/b.csv", "id\n2\n");
    feed.run(0);
    feed.run(0, named);
    assertThat(rows()).containsExactly("1,none", "2,none");
  }

  @Test
  void aQuarantineMustNotTakeFilesThatAReplaceWillNeed() {
    assertThat(
            feed.mistakes(
                "files: {path: inbox/*, together: true, quarantine: bad/}\nsource: csv", REPLACE))
        .contains("would count as gone");
  }

  @Test
  void theGoodFileOfARejectedGroupStaysDue() {
    together("archive: archive/", "sinks: [{table: {name: t, mode: upsert, key: id}}]");
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\nx\n");
    feed.run(1);
    feed.run(0, feed.put("inbox/b.csv", "id\n2\n"));
    feed.run(0);
    assertThat(rows()).containsExactly("1,none", "2,none");
  }

  @Test
  void aStalledUploadBesideItsRetryIsNotAppendedTwice() {
    together("", "sinks: [{table: t}]");
    feed.put("inbox/a (1).csv", "id\n1\n2\n3\n");
    feed.put("inbox/a.csv", "id\n1\n2\n");
    feed.put("inbox/none.csv", "id\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("a (1).csv longer-copy");
    feed.delete("inbox/a.csv");
    feed.run(0);
    assertThat(rows()).hasSize(3);
  }

  @Test
  void anInputIsNotLeftOutOfWhatStandsForAllOfThem() {
    for (String sinks :
        List.of(
            "{table: {name: t, before: delete from t}}",
            "{table: t}, {table: {name: sums, mode: upsert, key: k, steps: [{aggregate: {columns:"
                + " {k: '1', n: COUNT()}}}]}}")) {
      tables("t (id int, name varchar(9))", "sums (k int, n int)");
      together("archive: archive/", "name: feed" + sinks.length(), "sinks: [" + sinks + "]");
      feed.put("inbox/a.csv", "id\n1\n");
      feed.put("inbox/b.csv", "id\n2\n");
      feed.run(0);
      feed.put("inbox/a.csv", "id\n1\n");
      feed.put("inbox/b.csv", "id\n3\n");
      assertThat(feed.run(1).get(0).problems())
          .singleElement()
          .asString()
          .endsWith("appended-before");
      assertThat(rows()).containsExactly("1,", "2,");
    }
  }

  @Test
  void filesOfOneNameAreToldApartByTheirFolders() {
    feed.pipeline(
        "files: {path: inbox/*/*.csv, together: true}\nsource: csv", "sinks: [{table: t}]");
    feed.put("inbox/x/a.csv", "id\nx\n");
    feed.put("inbox/y/a.csv", "id\ny\n");
    assertThat(feed.run(1).get(0).problems())
        .containsExactly("x/a.csv 2 id not-a-number", "y/a.csv 2 id not-a-number");
  }

  @Test
  void theFirstFilesNameDoesNotStandForAllInRowsOrTheirSql() {
    feed.put("inbox/a.csv", "id\n1\n");
    feed.put("inbox/b.csv", "id\n2\n");
    together("", "steps: [{sort: id}, {set: {name: '${file.stem}'}}]", "sinks: [{table: t}]");
    assertThat(feed.cli("run").exits(2).all()).contains("${file.stem} differs");
    together(
        "",
        "steps: [{set: {name: '${file.stem}'}}]",
        "sinks: [{table: {name: t, before: 'delete from t where name = ${file.stem}'}}]");
    assertThat(feed.cli("run").exits(2).all()).contains("${file.stem} differs");
  }

  @Test
  void aColumnThatAnInputLacksDoesNotTurnNullThroughASort() {
    together(
        "",
        "steps: [{sort: id}, {map-headers: {columns: {id: integer, name: {type: text, aliases:"
            + " label}}}}]",
        "sinks: [{table: {name: t, mode: upsert, key: id}}]");
    feed.put("inbox/a.csv", "id,label\n1,a\n");
    feed.put("inbox/b.csv", "id\n2\n");
    assertThat(feed.run(1).get(0).problems()).containsExactly("label unlike-inputs");
  }

  @Test
  void columnsThatKeepChangingAreRefused() {
    together("", "sinks: [{table: t}]");
    IntStream.range(0, 52)
        .forEach(
            file ->
                feed.put(
                    "inbox/%02d.csv".formatted(file),
                    file % 2 == 0 ? "id\n" + file + "\n" : "id,name\n" + file + ",a\n"));
    assertThat(feed.run(1).get(0).problems()).containsExactly("name unlike-inputs");
  }
}
