package io.flatbed.plugin.split;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SplitTest extends PipelineTest {
  private void split(String options) {
    feed.pipeline(INBOX, "sinks: [{split: {" + options + "}}]");
  }

  private Map<String, String> parts() {
    return feed.listing("out").stream()
        .collect(Collectors.toMap(name -> name, name -> feed.text("out/" + name)));
  }

  @Test
  void noTwoValuesShareAFileOrLeaveTheFolder() {
    split("path: 'out/${row.k}.csv'");
    List<String> values =
        List.of(
            "a",
            "A",
            "../up",
            "..",
            "%",
            "",
            "CON",
            "x:y",
            "é",
            "e\u0301",
            "n".repeat(300),
            "n".repeat(301));
    feed.loads(values.stream().map(value -> value + ",1\n").collect(joining("", "k,v\n", "a,2\n")));
    assertThat(parts())
        .hasSameSizeAs(values)
        .containsEntry("a.csv", "k,v\na,1\na,2\n")
        .containsKeys("%2E.%2Fup.csv", "%.csv", "%25.csv", "%43ON.csv");
    assertThat(
            parts().keySet().stream()
                .map(
                    name ->
                        Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT)))
        .doesNotHaveDuplicates();
  }

  @Test
  void tooManyValuesLeaveNothing() {
    split("path: 'out/${row.k}/rows.csv', max-files: 2");
    assertThat(feed.rejects("k\n1\n2\n3\n").problems()).containsExactly("too-many-files");
    assertThat(feed.listing("."))
        .noneMatch(name -> name.endsWith(".tmp") || name.startsWith("out"));
  }

  @Test
  void keepTogetherGathersAGroupWhereverItsRowsAre() {
    split("path: 'out/${part}.csv', rows: 3, keep-together: [k]");
    feed.loads("k,v\r\na,1\r\nb,2\r\nb,3\r\nc,4\r\na,5");
    assertThat(parts())
        .isEqualTo(
            Map.of(
                "0001.csv", "k,v\r\na,1\r\na,5\r\n", "0002.csv", "k,v\r\nb,2\r\nb,3\r\nc,4\r\n"));
  }

  @Test
  void whatCannotFitAPartIsRefused() {
    split("path: 'out/${part}.csv', size: 10");
    assertThat(feed.rejects("k\nshort\nfar too long\n").problems()).containsExactly("3 too-large");
    split("path: 'out/${part}.csv', size: 10, keep-together: k");
    assertThat(feed.rejects("k\nshort\nshort\n").problems()).containsExactly("too-large");
  }

  @Test
  void overwriteRemovesTheLeftoverParts() {
    split("path: 'out/${part}.csv', rows: 1, overwrite: true");
    feed.loads("k\n1\n2\n3\n");
    feed.loads("k\n9\n");
    assertThat(parts()).isEqualTo(Map.of("0001.csv", "k\n9\n"));
  }

  @Test
  void theSourcesEncodingIsKeptUnlessTheFormatIsGiven() {
    byte[] utf16 = "\uFEFFk;v\r\né; \"1\"\r\n".getBytes(UTF_16LE);
    split("path: 'out/${part}.csv', rows: 1");
    feed.put("inbox/a.csv", utf16);
    feed.run(0);
    assertThat(feed.bytes("out/0001.csv")).isEqualTo(utf16);
    split("path: 'out/${part}.csv', rows: 1, newline: lf, overwrite: true");
    feed.put("inbox/a.csv", utf16);
    feed.run(0);
    assertThat(feed.text("out/0001.csv")).isEqualTo("k,v\né,1\n");
  }
}
