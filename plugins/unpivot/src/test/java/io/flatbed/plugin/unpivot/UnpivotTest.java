package io.flatbed.plugin.unpivot;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnpivotTest extends PipelineTest {
  private static final String SALES = "keep: [shop], key: k, values: [Sales, Salesperson]";

  private void unpivot(String options) {
    feed.pipeline(INBOX, "steps: [{unpivot: {" + options + "}}]", TO_FILE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop,Sales1,Salesperson1,Sales2,Salesperson2",
        "Shop,sales,salesperson,sales,salesperson",
        "shop,1 Sales,Salesperson_1,SALES.2,Sales Person 2"
      })
  void groupsAreFoundFromTheHeader(String header) {
    unpivot(SALES);
    feed.loads(header + "\nN,5,Oak,6,\"\"\"E\"\"\"\n");
    assertThat(feed.text("out/a.csv"))
        .endsWith(",k,Sales,Salesperson\nN,1,5,Oak\nN,2,6,\"\"\"E\"\"\"\n");
  }

  @Test
  void groupsMayBeSpelledOutOrLackAColumn() {
    unpivot("keep: [shop], key: k, groups: {home: {n: a, m: b}, away: {n: c}}");
    assertThat(feed.loads("c,b,a,shop\n3,2,1,N\n").texts("/drift/missing"))
        .containsExactly("m away");
    assertThat(feed.text("out/a.csv")).isEqualTo("shop,k,n,m\nN,home,1,2\nN,away,3,\n");
  }

  @Test
  void aHeaderThatFitsNothingOrTwiceRejectsTheDelivery() {
    unpivot(SALES);
    assertThat(
            feed.rejects("shop,Q1 Sales,Q1 Salesperson,Sales Q1,Sales Region,Notes\n").problems())
        .containsExactly(
            "Sales Q1 repeated-column", "Sales Region unknown-column", "Notes unknown-column");
  }

  @Test
  void aBadGroupTakesItsWholeRecordInAFileOfManyColumns() {
    feed.pipeline(
        INBOX,
        "steps: [{unpivot: {keep: [id], key: day, values: [n]}}, {map-headers: {columns: {id: text,"
            + " day: text, n: integer}}}]",
        TO_FILE,
        "rejects: {allow: 2}");
    String header =
        IntStream.range(0, 500).mapToObj(day -> ",d" + day).collect(joining("", "id", "\n"));
    String rows =
        IntStream.range(0, 200)
            .mapToObj(id -> id + ",1".repeat(499) + (id == 150 ? ",x\n" : id == 70 ? "\n" : ",1\n"))
            .collect(joining());
    assertThat(feed.loads(header + rows).problems())
        .containsExactly("72 too-few-fields", "152 n not-a-number");
    assertThat(feed.text("out/a.csv").lines())
        .hasSize(1 + 198 * 500)
        .noneMatch(line -> line.startsWith("150,"));
  }
}
