package io.flatbed.plugin.headerdetail;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BankLayoutTest extends PipelineTest {
  private void sink(String options, String... more) {
    feed.pipeline(
        INBOX,
        "sinks: [{header-detail: {path: out/a.txt, overwrite: true, " + options + "}}]",
        String.join("\n", more));
  }

  private List<String> lines() {
    return feed.text("out/a.txt").lines().toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "format: MMddyy ~ 2024-01-05 ~ 010524",
        "format: 'yyyyMMdd HHmm' ~ 2024-01-05 17:30:00 ~ 20240105 1730",
        "implied-decimals: 2 ~ -12.5 ~ -1250",
        "implied-decimals: 2, excess: cut ~ 0.129 ~ 12",
        "implied-decimals: 2, excess: round ~ 0.125 ~ 13",
        "width: 3, excess: cut ~ Zoë👩 ~ Zoë",
        "digits: 2 ~ 1234 ~ 34"
      })
  void aFieldSpellsItsValue(String options, String value, String written) {
    sink("detail: [{value: '${row.v}', " + options + "}]");
    feed.loads("v\n" + value + "\n");
    assertThat(lines()).containsExactly(written);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "format: MMddyy ~ 1940-01-05 ~ out-of-range",
        "implied-decimals: 2 ~ 0.125 ~ too-precise",
        "width: 3, excess: cut ~ 1234.50 ~ too-long",
        "implied-decimals: 2, width: 3, excess: cut ~ 10 ~ too-long"
      })
  void aValueThatItWouldChangeIsABadRow(String options, String value, String code) {
    sink("detail: [{value: '${row.v}', " + options + "}]");
    assertThat(feed.rejects("v\n" + value + "\n").problems()).containsExactly("2 v " + code);
  }

  @Test
  void detailsAreNumberedAsTheyStandInTheFile() {
    sink(
        "group-by: g, header: [H, '${seq}'], detail: ['${seq}', '${row.id}'], file-trailer: [Z,"
            + " '${groups}', '${records}']",
        "rejects: {allow: 1}",
        "steps: [{map-headers: {columns: {id: integer, g: text}}}]");
    feed.loads(
        IntStream.range(0, 30_000)
            .mapToObj(id -> id + "," + id % 2 + "\n")
            .collect(joining("", "id,g\nx,0\n", "")));
    assertThat(lines())
        .startsWith("H,1", "1,0", "2,2")
        .containsSequence("15000,29998", "H,2", "15001,1")
        .endsWith("30000,29999", "Z,2,30003")
        .hasSize(30_003);
  }

  @Test
  void totalsCanBeConditionalTruncatedAndInBlocks() {
    sink(
        "delimiter: '', block: {records: 4, fill: '9'}, detail: [D], file-trailer: [{sum: n, when:"
            + " 'side == \"C\"'}, /, {value: '${count}', when: 'side == \"D\"'}, /, {sum: n,"
            + " digits: 2}, /, {value: '${records}', per: 4}]");
    feed.loads("side,n\nC,100\nD,20\nC,3\nD,\n");
    assertThat(lines())
        .containsExactly(
            "D", "D", "D", "D", "103/2/23/2", "9999999999", "9999999999", "9999999999");
  }

  @Test
  void aNumberThatOutgrowsItsFieldRejectsTheDelivery() {
    sink("detail: [{value: '${seq}', width: 1, excess: cut}]");
    assertThat(feed.rejects("v\n" + "1\n".repeat(10)).problems()).containsExactly("seq too-long");
  }
}
