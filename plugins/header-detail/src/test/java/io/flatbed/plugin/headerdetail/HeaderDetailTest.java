package io.flatbed.plugin.headerdetail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import org.junit.jupiter.api.Test;

class HeaderDetailTest extends PipelineTest {
  private static final String FIXED =
      """
      sinks:
        - header-detail:
            path: out/bank.txt
            delimiter: ""
            encoding: windows-1252
            group-by: [bank]
            header: [H, {value: "${row.bank}", width: 3}, {value: "${count}", width: 1}]
            detail: [D, {value: "${row.name}", width: 4}, {value: "${row.n}", width: 4, align: right, pad: "0"}]
            file-trailer: [Z, {value: "${sum:n}", width: 4, align: right}]
      """;

  @Test
  void fixedWidthPadsWithoutChangingAValue() {
    feed.pipeline(INBOX, FIXED);
    feed.loads("bank,name,n\nA,Zoë,12\nB,Elm,\nA,\"a,\"\"\",-5\n");
    assertThat(new String(feed.bytes("out/bank.txt"), ISO_8859_1))
        .isEqualTo("HA  2\nDZoë 0012\nDa,\" -005\nHB  1\nDElm     \nZ   7\n");
  }

  @Test
  void whatALineCannotHoldIsABadRow() {
    feed.pipeline(INBOX, FIXED);
    assertThat(
            feed.rejects("bank,name,n\nLong,Oak,1\nA,Sycamore,1\nA,Ω,1\nA,Oak,x\nA,\"a\nb\",1\n")
                .problems())
        .containsExactly(
            "2 bank too-long",
            "3 name too-long",
            "4 name not-encodable",
            "5 n not-a-number",
            "6 name not-writable");
  }

  @Test
  void aTotalThatIsTooWideRejectsTheDelivery() {
    feed.pipeline(INBOX, FIXED);
    assertThat(feed.rejects("bank,name,n\nA,a,9999\nA,b,1\n").problems())
        .containsExactly("sum:n too-long");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void noRowsStillGiveTheFilesOwnLines() {
    feed.pipeline(
        INBOX,
        "steps: [{map-headers: {columns: {n: 'decimal(5,2)'}}}]",
        "sinks: [{header-detail: {path: out/a.txt, file-header: ['${file.stem}', '${count}'],"
            + " header: [H], detail: ['${row.n}'], file-trailer: ['total ${sum:n}']}}]");
    feed.loads("n\n");
    assertThat(feed.text("out/a.txt")).isEqualTo("a,0\ntotal 0.00\n");
  }
}
