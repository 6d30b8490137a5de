package io.flatbed.plugin.fixedwidth;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of banks and mainframes: addenda, nested groups, overpunched signs and widths in bytes. */
class BankFilesTest extends PipelineTest {
  private static final String NESTED =
      "G,a\nB,1\nD,C,1{\nN,x\nD,D,2J\ne,4,10\nB,2\nD,C,995\ne,3,995\nE,2,84\n999\n";

  private void nested(String addendum, String... more) {
    feed.pipeline(
        """
        files: inbox/*
        source:
          csv:
            filler: 9+
            records:
              G: {group: [type, bank]}
              B: {group: [type, batch]}
              D: [type, side, amount]
              N: {addendum: [type, note]%s}
              e: {group-end: [type, lines, credit]}
              E: {group-end: [type, batches, net]}
            control:
              e.lines: {count: [B, D, e]}
              e.credit: {sum: amount, when: side == "C"}
              E.batches: {count: [B]}
              E.net: {sum: amount, digits: 2}
        """
            .formatted(addendum),
        TO_FILE,
        String.join("\n", more));
  }

  @Test
  void groupsNestAndEachHasItsOwnTotals() {
    nested("");
    feed.loads(NESTED);

    assertThat(feed.text("out/a.csv"))
        .isEqualTo("type,side,amount,bank,batch,note\nD,C,1{,a,1,x\nD,D,2J,a,1,\nD,C,995,a,2,\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          e,4,10  | e,4,11  | the sum of amount where side == "C" is 10
          E,2,84  | E,2,984 | the sum of amount is 84
          e,3,995 | ''      | starts on line 7 has no e record
          E,2,84  | ''      | starts on line 1 has no E record
          B,2     | N,y     | has no detail above it
          """)
  void aFaultIsNamed(String record, String instead, String message) {
    nested("");

    assertThat(feed.rejects(NESTED.replace(record, instead)).messages()).contains(message);
  }

  @Test
  void aSecondAddendumIsBadUnlessTheyAreJoined() {
    String twice = NESTED.replace("N,x", "N,x\nN,y");
    nested("");
    assertThat(feed.rejects(twice).problems()).containsExactly("5 repeated-addendum");

    nested(", repeats: join");
    feed.loads(twice);
    assertThat(feed.text("out/a.csv")).contains(",x y\n");
  }

  @Test
  void strayQuotesJoinNoTypedRecords() {
    feed.pipeline("files: inbox/*\nsource: {csv: {records: {D: [type, city, n]}}}", TO_FILE);

    assertThat(feed.rejects("D,Oslo,1\nD,\",2\nD,\",3\n").problems())
        .containsExactly("2 stray-quote");
  }

  private Delivered japanese(int exitCode, String options, String text) {
    feed.pipeline(
        "files: inbox/*\n"
            + "source: {fixed-width: {columns: {id: 2, name: 10, amount: 5}, encoding: windows-31j,"
            + " "
            + options
            + "}}",
        TO_FILE);
    feed.put("inbox/a.txt", text.getBytes(Charset.forName("windows-31j")));
    return feed.run(exitCode).get(0);
  }

  @Test
  void widthsMayCountBytesAndPaddingNeverHidesThat() {
    String line = "03山田太    00300";
    for (String options : List.of("", "short-rows: pad")) {
      assertThat(japanese(1, options, line).messages())
          .contains("widths: bytes")
          .doesNotContain("short-rows");
    }
    assertThat(japanese(1, "widths: bytes", "0山田太     00300").problems())
        .containsExactly("1 shifted");

    japanese(0, "widths: bytes, record-length: 17", line + "04Oak       00001");

    assertThat(feed.text("out/a.csv")).isEqualTo("id,name,amount\n03,山田太,00300\n04,Oak,00001\n");
  }

  @Test
  void aFixedWidthFileHasAFooterOnlyWhenItIsThere() {
    for (String footer : List.of("", "END OF FILE\n")) {
      assertThat(japanese(0, "footer: END .*", "04Oak       00001\n" + footer).counts())
          .containsExactly(1, 1, 0, 0);
    }
  }
}
