package io.flatbed.plugin.csv;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import org.junit.jupiter.api.Test;

class CsvSinkTest extends PipelineTest {
  private void sink(String options) {
    feed.pipeline(INBOX, "sinks: [{csv: {path: out/a.csv, " + options + "}}]");
  }

  @Test
  void writesTheFormatThatIsAskedFor() {
    sink("delimiter: tab, newline: crlf, header: false, encoding: UTF-16");
    feed.loads("a,b\né,\"x\ty\"\n1,2\n");
    assertThat(feed.bytes("out/a.csv"))
        .isEqualTo("\uFEFFé\t\"x\ty\"\r\n1\t2\r\n".getBytes(UTF_16LE));
  }

  @Test
  void aCharacterThatTheEncodingLacksIsABadRow() {
    sink("encoding: windows-1252");
    assertThat(feed.rejects("a,b\n€,1\nΩ,2\n").problems()).containsExactly("3 a not-encodable");
  }

  @Test
  void aValueThatNeedsQuotesIsABadRowWithoutThem() {
    sink("quote: ''");
    assertThat(feed.rejects("a,b\n\"1,5\",2\n").problems()).containsExactly("2 a not-writable");
  }

  @Test
  void aRowOfNullsIsNotWrittenAsABlankLine() {
    sink("");
    feed.loads("a,b\n\"\",\"\"\n");
    assertThat(feed.text("out/a.csv")).isEqualTo("a,b\n\"\",\n");
  }

  @Test
  void aDifferentFileIsNeverReplacedUnasked() {
    sink("");
    feed.loads("a,b\n1,2\n");
    feed.loads("a,b\n1,2\n");
    assertThat(feed.fails("a,b\n3,4\n").messages()).contains("overwrite: true");
    assertThat(feed.listing("out")).containsExactly("a.csv");
    assertThat(feed.text("out/a.csv")).isEqualTo("a,b\n1,2\n");
  }

  @Test
  void aRejectedDeliveryLeavesNeitherFileNorFolder() {
    sink("");
    feed.rejects("a,b\n1,2\n3\n");
    assertThat(feed.folder.resolve("out")).doesNotExist();
    assertThat(feed.listing(".")).noneMatch(name -> name.endsWith(".tmp"));
  }
}
