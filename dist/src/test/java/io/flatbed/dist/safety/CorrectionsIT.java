package io.flatbed.dist.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import io.flatbed.testkit.Delivered;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectionsIT extends DatabaseTest {
  private static final String TYPED =
      "source: csv\nsteps: [{map-headers: {columns: {id: integer, qty: integer}}}]";
  private static final String UPSERT = "{table: {name: t, mode: upsert, key: [id]}}";
  private int sent;

  @BeforeEach
  void table() {
    tables("t (id int, qty int, origin varchar(40))");
  }

  /** Sends 1 and 2, and has 3 and 4 come back in bad.csv. */
  private String loadInPart(String files, String sinks) {
    feed.pipeline(
        "files: {path: inbox/*, archive: done/, quarantine: held/" + files + "}",
        TYPED,
        "sinks: [" + sinks + "]",
        "rejects: {allow: 2, path: bad.csv}");
    return feed.loads("id,qty\n1,10\n2,20\n3,x\n4,y\n").id();
  }

  private Delivered correct(int exitCode, String rejectFile, String three, String four) {
    feed.put(
        "inbox/fixed" + ++sent + ".csv",
        feed.text(rejectFile)
            .replace(",3,x,", ",3," + three + ",")
            .replace(",4,y,", ",4," + four + ","));
    return feed.run(exitCode).get(0);
  }

  private List<String> rows() {
    return feed.sql("select id, qty from t order by id");
  }

  @Test
  void eachRecordIsCorrectedOnceByWhicheverRejectFile() {
    loadInPart(", min-rows: 4", "{table: t}");

    assertThat(correct(0, "bad.csv", "30", "y").counts()).containsExactly(2, 1, 1, 0);
    assertThat(correct(0, "bad.csv", "31", "40").problems()).containsExactly("2 corrected-before");
    assertThat(correct(1, "bad_2.csv", "", "41").problems()).contains("corrected-before");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30", "4,40");
  }

  @Test
  void theSameCorrectionToAnotherDeliveryIsNoDuplicate() {
    loadInPart("", "{table: t}");
    feed.loads("id,qty\n5,50\n6,60\n3,x\n4,y\n");

    assertThat(correct(0, "bad.csv", "30", "40").outcome()).isEqualTo("loaded");
    assertThat(correct(0, "bad_2.csv", "30", "40").outcome()).isEqualTo("loaded");
    assertThat(correct(0, "bad_2.csv", "30", "40").outcome()).isEqualTo("duplicate");
  }

  @Test
  void theyNeverReplaceAnOutput() {
    loadInPart("", "{csv: {path: out/now.csv, overwrite: true}}");

    assertThat(correct(1, "bad.csv", "30", "40").messages()).contains("${corrects}");
    assertThat(feed.text("out/now.csv")).isEqualTo("id,qty\n1,10\n2,20\n");
  }

  @Test
  void correctsNamesTheDeliveryAndIsOtherwiseNull() {
    String first =
        loadInPart(
            "",
            "{csv: 'out/now${corrects}.csv'}, {table: {name: t, before: 'delete from t where"
                + " ${corrects} is null', after: 'update t set origin = ${corrects} where id >"
                + " 2'}}");
    correct(0, "bad.csv", "30", "40");

    assertThat(feed.listing("out")).containsExactly("now.csv", "now" + first + ".csv");
    assertThat(feed.sql("select id, origin from t order by id"))
        .containsExactly("1,", "2,", "3," + first, "4," + first);
  }

  @Test
  void theyTakeTheGroupsOfTheirDelivery() {
    loadInPart(
        ", match: '(?P<day>[a-z]+).*'",
        "{table: {name: t, after: 'update t set origin = ${file.day} where origin is null'}}");
    correct(0, "bad.csv", "30", "40");

    assertThat(feed.sql("select distinct origin from t")).containsExactly("a");
  }

  @Test
  void theyUpdateUntilALaterDeliveryHas() {
    feed.sql("insert into t (id, qty) values (3, 1), (4, 1)");
    loadInPart("", UPSERT);
    correct(0, "bad.csv", "30", "y");
    feed.loads("id,qty\n4,7\n");

    assertThat(correct(1, "bad_2.csv", "", "40").problems()).containsExactly("overtaken");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30", "4,7");
  }

  @Test
  void afterALaterDeliveryTheyStillInsert() {
    loadInPart("", UPSERT);
    feed.loads("id,qty\n1,7\n");
    correct(0, "bad.csv", "30", "40");

    assertThat(rows()).containsExactly("1,7", "2,20", "3,30", "4,40");
  }

  @Test
  void theyNeverReplaceATable() {
    loadInPart("", "{table: t}");
    feed.pipeline("files: inbox/*", TYPED, "sinks: [{table: {name: t, mode: replace}}]");

    assertThat(correct(1, "bad.csv", "30", "40").messages()).contains("replace");
    assertThat(rows()).hasSize(2);
  }

  @Test
  void aLineThatIsRepeatedOrGoneIsABadRow() {
    loadInPart("", "{table: t}");
    List<String> lines =
        feed.text("bad.csv").replace(",3,x,", ",3,30,").replace(",4,y,", ",4,40,").lines().toList();
    feed.put(
        "inbox/b.csv",
        String.join("\n", lines.get(0), lines.get(1), lines.get(1), lines.get(2).substring(1)));

    assertThat(feed.run(0).get(0).problems()).containsExactly("3 corrected-twice", "4 no-line");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_line", "_problems"})
  void aRejectFileThatHasLostAColumnIsNoOrdinaryFile(String kept) {
    String first = loadInPart("", "{table: t}");

    assertThat(feed.rejects(kept + ",id,qty,_delivery\n4,3,30," + first + "\n").problems())
        .containsExactly("reject-file");
  }

  @Test
  void sqlThatEmptiesTheTableDoesNotRunForThem() {
    loadInPart("", "{table: {name: t, before: delete from t}}");

    assertThat(correct(1, "bad.csv", "30", "40").messages()).contains("${corrects}");
    assertThat(rows()).containsExactly("1,10", "2,20");
  }

  @Test
  void theyFollowADeliveryThatWasLostAndLoadedAgain() {
    loadInPart("", "{table: t}");
    feed.sql("delete from t; delete from flatbed_deliveries");
    feed.run(0, feed.folder.resolve("done/a.csv"));

    assertThat(correct(0, "bad.csv", "30", "40").outcome()).isEqualTo("loaded");
    correct(1, "bad_2.csv", "31", "41");
    assertThat(rows()).containsExactly("1,10", "2,20", "3,30", "4,40");
  }
}
