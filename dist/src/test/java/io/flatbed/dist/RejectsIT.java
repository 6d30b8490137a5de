package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import java.io.IOException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectsIT extends FeedTest {
  private void allowing(String allow) {
    feed.pipeline(
        "files: {path: inbox/*, archive: done/, quarantine: 'held/${file.stem}.bad'}",
        "source: csv",
        "steps: [{map-headers: {columns: {id: integer, note: text(8)}}}]",
        TO_FILE,
        "rejects: {path: bad/rows.csv, allow: " + allow + "}");
  }

  @Test
  void theRejectFileHasTheSendersOwnColumnsAndEveryReason() {
    allowing("0");
    String id =
        feed.rejects("Note;ID;Shoe\n ok ;1;44\n\"far too\nlong\";x;45\nshort\na;2;3;4\n").id();
    assertThat(feed.text("bad/rows.csv").replaceAll("; [^|\"]*", "").replace(id, "D"))
        .isEqualTo(
            String.join(
                "\r\n",
                "\uFEFF_line,_problems,Note,ID,Shoe,_delivery",
                "3,\"id: \"\"x\"\" is not a number| note: \"\"far too\n"
                    + "long\"\" has 12 characters, but text(8) holds 8\",\"far too\n"
                    + "long\",x,45,D",
                "5,\"has 1 of 3 fields\",short,,,D",
                "6,\"has 4 fields, but the header has 3\",a,2,3,D,4",
                ""));
    assertThat(feed.listing("held")).containsExactly("a.bad");
  }

  @Test
  void takenNamesGetACounter() {
    allowing("0");
    feed.rejects("id\nx\n");
    feed.rejects("id\ny\n");
    feed.loads("id\n1\n");
    feed.loads("id\n1\n");
    assertThat(feed.listing("."))
        .contains(
            "bad/rows.csv",
            "bad/rows_2.csv",
            "held/a.bad",
            "held/a_2.bad",
            "done/a.csv",
            "done/a_2.csv");
    assertThat(feed.listing("inbox")).isEmpty();
  }

  @Test
  void theAllowanceIsACountOrAPercentage() {
    String oneInFour = "id\n1\n2\nx\n4\n";
    allowing("25%");
    assertThat(feed.loads(oneInFour).outcome()).isEqualTo("partial");
    allowing("24.9%");
    feed.rejects(oneInFour);
    allowing("1");
    feed.rejects(oneInFour + "y\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+A1", "-1+A1", "@SUM(A1)", "'=1", "''+x", "'plain", "-5"})
  void noCellRunsAsAFormulaAndEachComesBackAsItWas(String note) throws IOException {
    allowing("all");
    feed.loads("id,note\noops," + note + "\n");
    String rejects = feed.text("bad/rows.csv");
    try (CSVParser parser = CSVParser.parse(rejects, CSVFormat.RFC4180)) {
      assertThat(parser.getRecords().get(1).toList())
          .noneMatch(cell -> cell.matches("[-=+@].*") && !cell.equals("-5"));
    }
    feed.loads(rejects.replace(",oops,", ",2,"));
    assertThat(feed.text("out/a.csv")).isEqualTo("id,note\n2," + note + "\n");
  }

  @Test
  void correctionsSavedByAnotherExcelStillLoad() {
    allowing("all");
    String id = feed.loads("id,note\nx,a\n").id();
    feed.put(
        "inbox/a.csv",
        ("\uFEFF_line\t_problems\tid\tnote\t_delivery\r\n2\twas bad\t5\té\t"
                + id
                + "\r\n\t\t6\tadded\t\r\n\t\t\t\t\r\n")
            .getBytes(UTF_16LE));
    feed.run(0);
    assertThat(feed.text("out/a.csv")).isEqualTo("id,note\n5,é\n6,added\n");
  }

  @Test
  void aValueThatWasAmbiguousIsStillSoWhenItComesBack() {
    allowing("all");
    feed.loads("id;note\n1.000;a\n");
    assertThat(feed.loads(feed.text("bad/rows.csv")).problems())
        .containsExactly("2 id ambiguous-number");
  }

  @Test
  void correctionsToARejectedOrUnknownDeliveryAreRefused() {
    allowing("0");
    String id = feed.rejects("id,note\n1,good\nx,bad\n").id();
    String corrected = feed.text("bad/rows.csv").replace(",x,", ",2,");
    assertThat(feed.rejects(corrected).messages()).contains("lacks the good rows");
    assertThat(feed.rejects(corrected.replace(id, "")).messages()).contains("names no delivery");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void theSqlNotifierGetsTheOutcomeAndTheRejectFile() {
    feed.pipeline(
        INBOX,
        TO_FILE,
        "rejects: {path: bad.csv}",
        "notify: [{sql: 'insert into log values (${outcome}, ${rejects.path})'}]");
    feed.sql("create table log (outcome varchar, path varchar)");
    feed.rejects("a,b\n1\n");
    assertThat(feed.sql("select * from log"))
        .containsExactly("rejected," + feed.folder.resolve("bad.csv"));
  }
}
