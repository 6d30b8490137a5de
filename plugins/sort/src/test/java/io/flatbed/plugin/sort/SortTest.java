package io.flatbed.plugin.sort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortTest extends PipelineTest {
  private static final String TYPED =
      "  - map-headers: {columns: {id: integer, n: 'decimal(9,2)', t: text}}";

  private List<String> ids() {
    return feed.text("out/a.csv")
        .lines()
        .skip(1)
        .map(line -> line.replaceFirst(",.*", ""))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"n, 3 5 1 4 2", "n desc, 4 1 5 3 2", "t, 4 1 2 5 3", "'t DESC, n', 5 1 2 4 3"})
  void sortsByTypeStablyWithNullsLast(String by, String order) {
    feed.pipeline(INBOX, "steps:", TYPED, "  - sort: [" + by + "]", TO_FILE);
    feed.loads("id,n,t\n1,9,a\n2,,a\n3,-10,\n4,10,B\n5,-9.5,ab\n");
    assertThat(ids()).containsExactly(order.split(" ", -1));
  }

  @Test
  void agreesWithJavaOnRandomNumbers() {
    Random random = new Random(16);
    List<BigDecimal> numbers =
        IntStream.range(0, 20_000)
            .mapToObj(
                row -> BigDecimal.valueOf(random.nextInt(2001) - 1000L, random.nextInt(7) - 3))
            .toList();
    feed.pipeline(INBOX, "steps: [{derive: {n: NUMBER(n)}}, {sort: n desc}]", TO_FILE);
    feed.loads(
        IntStream.range(0, numbers.size())
            .mapToObj(row -> row + "," + numbers.get(row).toPlainString())
            .collect(joining("\n", "id,n\n", "\n")));
    assertThat(ids())
        .isEqualTo(
            IntStream.range(0, numbers.size())
                .boxed()
                .sorted(Comparator.comparing(numbers::get, Comparator.reverseOrder()))
                .map(String::valueOf)
                .toList());
  }

  @Test
  void aRowThatTurnsOutBadAfterwardsKeepsItsLine() {
    feed.pipeline(
        INBOX,
        "rejects: {allow: 2, path: bad.csv}",
        "steps:",
        TYPED,
        "  - sort: n",
        "  - assert: n < 50",
        TO_FILE);
    Delivered result = feed.loads("id,n,t\n1,9,a\n2,99,b\n3,x,c\n4,1,d\n");
    assertThat(result.problems()).containsExactly("3 assert", "4 n not-a-number");
    assertThat(result.counts()).containsExactly(4, 2, 2, 0);
    assertThat(ids()).containsExactly("4", "1");
    assertThat(feed.text("bad.csv")).contains("2,99,b", "3,x,c");
  }

  @Test
  void aMisspeltColumnIsAMistake() {
    feed.put("inbox/a.csv", "id,n,t\n");
    assertThat(feed.mistakes(INBOX, "steps:", TYPED, "  - sort: [idd desc]", TO_FILE))
        .contains("feed.yaml:5", "did you mean id?");
  }
}
