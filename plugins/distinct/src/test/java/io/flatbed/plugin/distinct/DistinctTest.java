package io.flatbed.plugin.distinct;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctTest extends PipelineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "distinct ~ b1 a1 b2 1",
        "distinct: k ~ b1 a1 1",
        "distinct: {by: [k], keep: last} ~ b2 a1 1"
      })
  void keptRowsStayInInputOrder(String step, String kept) {
    feed.pipeline(INBOX, "steps:\n  - " + step, TO_FILE);
    Delivered result = feed.loads("k,n\nb,1\na,1\nb,2\n,1\na,1\n,1\n");
    List<String> rows = List.of(kept.split(" ", -1));
    assertThat(feed.text("out/a.csv").replace(",", "").lines().skip(1)).isEqualTo(rows);
    assertThat(result.counts()).containsExactly(6, rows.size(), 0, 6 - rows.size());
  }

  @Test
  void valuesDoNotRunIntoEachOther() {
    feed.pipeline(INBOX, "steps: [distinct]", TO_FILE);
    assertThat(feed.loads("x,y\nab,c\na,bc\nabc,\n,abc\n").counts()).containsExactly(4, 4, 0, 0);
  }

  @Test
  void aBadRowDoesNotPushOutAGoodOne() {
    feed.pipeline(
        INBOX,
        "rejects: {allow: 1}",
        "steps: [{distinct: k}, {map-headers: {columns: {k: text, n: integer}}}]",
        TO_FILE);
    assertThat(feed.loads("k,n\na,x\na,1\na,2\n").counts()).containsExactly(3, 1, 1, 1);
    assertThat(feed.text("out/a.csv")).isEqualTo("k,n\na,1\n");
  }
}
