package io.flatbed.plugin.headermapping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapHeadersTest extends PipelineTest {
  private void people(String options) {
    feed.pipeline(
        INBOX,
        """
        steps:
          - map-headers:
              strip: ["(Y or N)"]
              %s
              columns:
                id: {type: integer, required: true, aliases: [contract_num]}
                last_name: text(10)
                veteran: boolean
        """
            .formatted(options),
        TO_FILE);
  }

  @Test
  void orderCaseHintsAndAliasesDoNotMatter() {
    people("");
    feed.loads("Veteran (y or n),Last Name ,Contract-Num\r\nN,\" Elm, Jr.\u00a0\",2\r\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("id,last_name,veteran\n2,\"Elm, Jr.\",false\n");
  }

  @Test
  void aMissingColumnIsNullAndReported() {
    people("");
    assertThat(feed.loads("id,veteran\n1,Y\n").texts("/drift/missing"))
        .containsExactly("last_name");
    assertThat(feed.text("out/a.csv")).endsWith("\n1,,true\n");
  }

  @Test
  void anUnknownColumnIsLeftOutAndReported() {
    people("");
    assertThat(feed.loads("id,shoe,last_name,veteran\n1,44,Oak,Y\n").texts("/drift/unknown"))
        .containsExactly("shoe");
    assertThat(feed.text("out/a.csv")).endsWith("\n1,Oak,true\n");
  }

  @Test
  void aPossibleRenameIsNeverGuessed() {
    people("");
    assertThat(feed.rejects("id,Surname,veteran\n1,Oak,Y\n").messages())
        .contains("give last_name the line aliases: [Surname]");
    assertThat(feed.listing("out")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"unknown: ignore", "ignore: [surname]"})
  void thePipelineCanSayThatItIsNoRename(String option) {
    people(option);
    assertThat(feed.loads("id,Surname,veteran\n1,Oak,Y\n").outcome()).isEqualTo("loaded");
  }

  @Test
  void unknownColumnsCanBeKeptOrRefused() {
    people("unknown: keep");
    feed.loads("shoe,id\n 44,1\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("id,last_name,veteran,shoe\n1,,,44\n");
    people("unknown: reject");
    assertThat(feed.rejects("shoe,id\n44,1\n").problems()).containsExactly("shoe unknown-column");
  }

  @Test
  void twoHeadersForOneColumnRejectTheFile() {
    people("");
    assertThat(feed.rejects("id,contract_num\n1,2\n").problems())
        .containsExactly("id repeated-column");
  }

  @Test
  void everyBadValueIsReportedOnceWithLineAndColumn() {
    people("");
    Delivered result =
        feed.rejects("id,last_name,veteran\n1,\"two\nlines\",Y\nx,Sycamore-Ash,Y\n,Oak,maybe\n");
    assertThat(result.problems())
        .containsExactly(
            "4 id not-a-number",
            "4 last_name too-long",
            "5 id required",
            "5 veteran not-a-boolean");
    assertThat(result.counts()).containsExactly(3, 0, 2, 0);
  }

  @Test
  void aDefaultFillsEmptyCellsAndMissingColumns() {
    feed.pipeline(
        INBOX,
        "formats: {empty: [NULL, n/a]}",
        "steps: [{map-headers: {trim: false, columns: {a: text, n: {type: integer, default: 0}, on:"
            + " {type: date, default: 2024-01-31}}}}]",
        TO_FILE);
    feed.loads("a,n\n x ,\nNULL, n/a\ny,5\n");
    assertThat(feed.text("out/a.csv"))
        .isEqualTo("a,n,on\n x ,0,2024-01-31\n,0,2024-01-31\ny,5,2024-01-31\n");
  }

  @Test
  void rowsKeepTheirOrderAcrossBatches() {
    people("");
    String rows =
        IntStream.range(0, 60_000)
            .mapToObj(id -> id + ",n" + id + ",true\n")
            .collect(joining("", "id,last_name,veteran\n", ""));
    feed.loads(rows);
    assertThat(feed.text("out/a.csv")).isEqualTo(rows);
  }
}
