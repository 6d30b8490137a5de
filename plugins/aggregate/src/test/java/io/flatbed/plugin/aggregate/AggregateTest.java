package io.flatbed.plugin.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateTest extends PipelineTest {
  private static final String TYPED =
      "  - map-headers: {columns: {g: text, n: 'decimal(9,2)', t: text}}";

  private void aggregate(String options, String... more) {
    feed.pipeline(
        INBOX, "steps:", TYPED, "  - aggregate: " + options, String.join("\n", more), TO_FILE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          COUNT()                   ~ b,3 a,1 ,1
          COUNT(*)                  ~ b,3 a,1 ,1
          COUNT(n)                  ~ b,2 a,0 ,1
          COUNT_DISTINCT(t)         ~ b,1 a,1 ,0
          SUM(n)                    ~ b,10.30 a, ,5.00
          AVG(n)                    ~ b,5.15 a, ,5.00
          ROUND(SUM(n) / COUNT(), 1) ~ b,3.4 a, ,5.0
          MAX(MIN(n, 9))            ~ b,9 a, ,5.00
          MAX(MIN(n), 1)            ~ b,1 a, ,5.00
          FIRST(t)                  ~ b,x a,y "",
          LAST(t)                   ~ b, a,y "",
          CONCAT(g, COUNT())        ~ b,b3 a,a1 ,1
          """)
  void groupsComeAsFirstSeen(String expression, String rows) {
    aggregate("{by: g, columns: {v: '" + expression + "'}}");
    assertThat(feed.loads("g,n,t\nb,0.1,x\na,,y\nb,10.2,x\n,5,\nb,,\n").counts())
        .containsExactly(5, 5, 0, 0);
    assertThat(feed.text("out/a.csv").lines().skip(1)).containsExactly(rows.split(" ", -1));
  }

  @Test
  void noRowsMakeOneGroupOnlyWithoutBy() {
    aggregate("{columns: {rows: COUNT(), total: SUM(n)}}");
    feed.loads("g,n,t\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("rows,total\n0,\n");
    aggregate("{by: g, columns: {rows: COUNT()}}");
    feed.loads("g,n,t\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("g,rows\n");
  }

  @Test
  void moreGroupsThanMemoryHoldsAgreeWithJava() {
    Random random = new Random(16);
    Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
    StringBuilder file = new StringBuilder("g,n,t\n");
    for (int row = 0; row < 90_000; row++) {
      int group = random.nextInt(30_000);
      int value = random.nextInt(4);
      groups.computeIfAbsent(group, any -> new ArrayList<>()).add(value);
      file.append(group + ",," + value + "\n");
    }
    aggregate(
        "{by: g, columns: {total: SUM(t), kinds: COUNT_DISTINCT(t), one: FIRST(t), other:"
            + " LAST(t)}}");
    feed.loads(file.toString());
    List<String> expected = new ArrayList<>();
    groups.forEach(
        (group, values) ->
            expected.add(
                "%d,%d,%d,%d,%d"
                    .formatted(
                        group,
                        values.stream().mapToInt(value -> value).sum(),
                        Set.copyOf(values).size(),
                        values.get(0),
                        values.get(values.size() - 1))));
    assertThat(feed.text("out/a.csv").lines().skip(1).toList()).isEqualTo(expected);
  }

  @Test
  void aValueThatCannotBeSummedIsABadRow() {
    aggregate("{columns: {total: SUM(t)}}", "rejects: {allow: 1}");
    assertThat(feed.loads("g,n,t\na,1,2\na,1,two\n").problems())
        .containsExactly("3 t not-a-number");
    assertThat(feed.text("out/a.csv")).isEqualTo("total\n2\n");
  }

  @Test
  void aProblemAfterItRejectsTheDeliveryWhateverIsAllowed() {
    aggregate(
        "{by: g, columns: {total: SUM(n)}}", "  - assert: total < 5", "rejects: {allow: all}");
    assertThat(feed.rejects("g,n,t\na,3,\na,3,\nb,1,\n").messages()).contains("a row of totals");
    assertThat(feed.listing("out")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "n + 1 ~ only the columns of by",
        "SUM(SUM(n)) ~ cannot stand inside",
        "SUM() ~ takes 1 argument",
        "SUMM(n) ~ did you mean SUM?"
      })
  void aMistakeIsNamed(String expression, String words) {
    feed.put("inbox/a.csv", "g,n,t\n");
    assertThat(
            feed.mistakes(
                INBOX,
                "steps:",
                TYPED,
                "  - aggregate: {by: g, columns: {v: '" + expression + "'}}",
                TO_FILE))
        .contains(words);
  }

  @Test
  void numbersAreNotOrderedAsText() {
    aggregate("{columns: {most: MAX(t)}}");
    assertThat(feed.rejects("g,n,t\n,,9\n,,10\n").messages()).contains("NUMBER(t)");
    aggregate("{columns: {most: MAX(TEXT(t))}}");
    feed.loads("g,n,t\n,,9\n,,10\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("most\n9\n");
  }
}
