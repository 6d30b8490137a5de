package io.flatbed.plugin.fixedwidth;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordTypesTest extends PipelineTest {
  private static final String WHOLE =
      "H;20240131\nB;one;first\nD;a;1.50\nD;b;2;;\nE;2\nB;two;second\nD;c;-1\nE;1\nT;3;2.5;9\n";

  private void typed() {
    feed.pipeline(
        """
        files: inbox/*
        source:
          csv:
            records:
              H: {first: [type, day]}
              B: {group: [type, batch, name]}
              D: [type, name, amount]
              E: {group-end: [type, count]}
              T: {last: [type, count, total, lines]}
            control: {E.count: "${count}", T.count: "${count}", T.total: "${sum:amount}", T.lines: "${records}"}
        steps: [{set: {day: "${H.day}"}}]
        rejects: {allow: all}
        """,
        TO_FILE);
  }

  private void fixed(String options) {
    feed.pipeline(
        "files: inbox/*\nsource: {fixed-width: {columns: {id: 3, name: 4}, " + options + "}}",
        TO_FILE);
  }

  @Test
  void detailsGetTheirGroupsFieldsAndTheFirstRecordsValues() {
    typed();
    assertThat(feed.loads(WHOLE).counts()).containsExactly(3, 3, 0, 0);
    assertThat(feed.text("out/a.csv"))
        .isEqualTo(
            "type,name,amount,batch,B.name,day\n"
                + "D,a,1.50,one,first,20240131\n"
                + "D,b,2,one,first,20240131\n"
                + "D,c,-1,two,second,20240131\n");
  }

  @Test
  void aFileCutAtAnyByteNeverLoads() {
    typed();
    for (int length = 0; length < WHOLE.length() - 1; length++) {
      feed.rejects(WHOLE.substring(0, length));
    }
    assertThat(feed.listing("out")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          D;c;-1          | D;c;-2     | it states 2.5, but ${sum:amount} is 1.50
          D;c;-1          | D;c;x      | is needed for a control total
          E;2             | E;3        | on line 5 does not match
          E;2             | X;2        | line 5 is of no known record type
          E;2             | ''         | has no E record
          H;20240131      | ''         | does not start with its H record
          B;one;first     | ''         | has no B record above it
          B;two;second    | H;20240201 | out of place
          """)
  void aFaultOfTheStructureIsNamed(String record, String instead, String message) {
    typed();
    assertThat(feed.rejects(WHOLE.replace(record, instead)).messages()).contains(message);
  }

  @Test
  void aLineOfAnotherLengthIsBadUnlessOnlySpacesDiffer() {
    fixed("skip: 1");
    assertThat(feed.rejects("ID NAME\r\n  1Zoë👩  \r\n\r\n2  Oak\r\n3  Birch\r\n").problems())
        .containsExactly("4 too-short", "5 too-long");
    fixed("short-rows: pad, skip-footer: 1");
    feed.loads("  1Zoë👩\n2  Oak\n3\nEND\n\u001a");
    assertThat(feed.text("out/a.csv")).isEqualTo("id,name\n1,Zoë👩\n2,Oak\n3,\n");
  }

  @Test
  void aMainframeFileMayHaveNoLineEnds() {
    fixed("encoding: IBM037, record-length: 8");
    feed.put("inbox/a.dat", "001Zoë  002Oak  ".getBytes(Charset.forName("IBM037")));
    feed.run(0);
    assertThat(feed.text("out/a.csv")).isEqualTo("id,name\n001,Zoë\n002,Oak\n");
  }
}
