package io.flatbed.dist;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.FeedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineMistakesIT extends FeedTest {
  @Test
  void everyMistakeIsReportedAtOnceWithItsLine() {
    String said =
        feed.mistakes(
            """
            files: inbox/*.csv
            source:
              csv: {delimeter: ";", skip: many}
            steps:
              - map-header: {}
              - map-headers: {columns: {a: integr, b: decimal(18,2)}}
            sinks:
              - csv: {path: "out/${time:YYYY_DD}.csv"}
              - csv: {path: "${row.a}.csv", newline: dos}
              - table: {connection: warehouse}
            notfy: []
            """);
    assertThat(said)
        .containsSubsequence(
            "feed.yaml:3: csv has no option delimeter; did you mean delimiter?",
            "feed.yaml:3: skip: \"many\" is not a whole number",
            "feed.yaml:5: no plugin offers a step named map-header; did you mean map-headers?",
            "feed.yaml:6: type: ",
            "did you mean integer?",
            "feed.yaml:6: type: ",
            "\"decimal(18,2)\"",
            "feed.yaml:8: ",
            "write yyyy",
            "write dd",
            "feed.yaml:9: path: ${row.a} cannot be used here",
            "feed.yaml:9: newline: \"dos\" is not one of lf, crlf",
            "feed.yaml:10: table needs the option name",
            "feed.yaml:10: there is no connection named warehouse",
            "feed.yaml:11: a pipeline has no section notfy; did you mean notify?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          sinks: [{csv: {path: out/${file.name}}}]    ~ feed.yaml:3 ~ a placeholder needs quotes
          sinks:\\n\\t- csv: a.csv                    ~ feed.yaml:4 ~ spaces, not tabs
          sinks: [{csv: "C:\\feeds\\q.csv"}]          ~ feed.yaml:3 ~ single quotes
          sinks:\\n  - csv:\\n    path: a.csv         ~ feed.yaml:5 ~ indent it further
          source: csv                                 ~ feed.yaml:3 ~ already stands on line 2
          name: *.csv                                 ~ feed.yaml:3 ~ needs quotes
          sinks: [{csv: "${env:NOWHERE}"}]            ~ feed.yaml:3 ~ NOWHERE is not set
          sinks: [{csv: "${var:day}"}]                ~ feed.yaml:3 ~ --var day=
          """)
  void aSlipInTheYamlIsNamedWithItsRemedy(String yaml, String place, String remedy) {
    assertThat(feed.mistakes(INBOX, yaml.replace("\\n", "\n").replace("\\t", "\t")))
        .contains(place, remedy);
  }

  @Test
  void scalarsStayAsTypedAndAnchorsWork() {
    feed.pipeline(
        INBOX,
        """
        steps:
          - map-headers:
              columns:
                a: &zip {default: &code 00123}
                b: {<<: *zip, type: text(5)}
                d: {default: *code}
                NO: {default: NO}
                c: {default: "${var:c}"}
        """,
        TO_FILE);
    feed.run(0, "--var", "c=${not.filled}", feed.put("in.csv", "a\n\"\"\n"));
    assertThat(feed.text("out/in.csv"))
        .isEqualTo("a,b,d,NO,c\n00123,00123,00123,NO,${not.filled}\n");
  }

  @Test
  void aPipelineSavedByNotepadIsRead() {
    feed.put(
        "feed.yaml", ("\uFEFF" + INBOX + "\n" + TO_FILE).replace("\n", "\r\n").getBytes(UTF_16LE));
    assertThat(feed.loads("a\n1\n").outcome()).isEqualTo("loaded");
  }

  @Test
  void aSyntaxErrorNeverQuotesAPassword() {
    assertThat(feed.mistakes(INBOX, "connections:\n  default:\n    password: \"hunter-4471\n"))
        .contains("not closed")
        .doesNotContain("hunter");
  }
}
