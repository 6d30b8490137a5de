package io.flatbed.plugin.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.PipelineTest;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelSinkTest extends PipelineTest {
  private static final String BOOK = "sinks: [{excel: out/a.xlsx}]";

  private String part(String name) throws IOException {
    try (ZipFile zip = new ZipFile(feed.folder.resolve("out/a.xlsx").toFile())) {
      return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  private String readBack(String options) {
    feed.pipeline(
        "files: out/*.xlsx\nname: back\nsource: {excel: " + options + "}",
        "sinks: [{csv: back.csv}]");
    feed.put("out/copy.xlsx", feed.bytes("out/a.xlsx"));
    feed.delete("out/a.xlsx");
    feed.run(0);
    return feed.text("back.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "integer~-123456789012345~n",
        "integer~1234567890123456~inlineStr",
        "integer~1000000000000000000~inlineStr",
        "decimal(9,2)~12.55~n",
        "decimal(20,4)~1234567890123.4567~inlineStr",
        "float~0.000015~n",
        "date~2024-02-29~n",
        "date~1900-02-28~inlineStr",
        "date~9999-12-31~n",
        "time~17:00:01~n",
        "timestamp~2024-01-31 23:59:59.999~n",
        "timestamp~2024-01-31 17:00:00.000001~inlineStr",
        "timestamptz~2024-01-31 17:00:00+01:00~inlineStr",
        "text~=1+1~inlineStr",
        "text~_x0041_x0042_~inlineStr",
        "text~ <&>👩 ~inlineStr"
      })
  void aValueComesBackAsItWas(String type, String value, String cellType) throws IOException {
    feed.pipeline(
        INBOX, "steps: [{map-headers: {trim: false, columns: {v: '" + type + "'}}}]", BOOK);
    feed.loads("v\n" + value + "\n");
    assertThat(part("xl/worksheets/sheet1.xml"))
        .containsPattern("r=\"A2\"[^>]* t=\"" + cellType + "\"")
        .contains("state=\"frozen\"")
        .doesNotContain("<f>");
    assertThat(readBack("{}")).isEqualTo("v\n" + value + "\n");
  }

  @Test
  void lineBreaksAndManyRowsComeBack() {
    String rows =
        IntStream.range(0, 10_000)
            .mapToObj(row -> row + "," + (row % 3 == 0 ? "" : "\"a\r\nb\"") + "\n")
            .collect(joining("", "id,note\n", ""));
    feed.pipeline(INBOX, BOOK);
    feed.loads(rows);
    assertThat(readBack("{}")).isEqualTo(rows);
  }

  @Test
  void whatNoCellHoldsIsABadRow() {
    feed.pipeline(INBOX, BOOK);
    assertThat(
            feed.rejects(
                    "id,v\n1,a\u0001b\n2,"
                        + "x".repeat(32_768)
                        + "\n3,"
                        + "x".repeat(32_767)
                        + "\n")
                .problems())
        .containsExactly("2 v not-writable", "3 v too-long");
    assertThat(feed.listing("out")).isEmpty();
  }

  @Test
  void moreRowsThanASheetHoldsAreRefused() {
    feed.pipeline(INBOX, BOOK);
    assertThat(feed.rejects("v\n" + "1\n".repeat(1_048_576)).problems())
        .containsExactly("too-large");
  }

  @Test
  void sinksWithOnePathMakeOneWorkbook() throws IOException {
    feed.pipeline(
        INBOX,
        "sinks: [{excel: {path: out/a.xlsx, sheet: Plain}}, {excel: {path: out/a.xlsx, sheet:"
            + " '${file.stem}', steps: [{map-headers: {columns: {v: boolean}}}]}}]");
    feed.loads("v\nY\n");
    assertThat(part("xl/workbook.xml")).containsSubsequence("name=\"Plain\"", "name=\"a\"");
    assertThat(readBack("{sheet: a}")).isEqualToIgnoringCase("v\ntrue\n");
  }

  @Test
  void aPathOrSheetThatCannotBeIsAMistake() {
    assertThat(feed.mistakes(INBOX, "sinks: [{excel: a.csv}, {excel: {path: a.xlsx, sheet: a/b}}]"))
        .contains("end its name in .xlsx", "cannot name a sheet");
  }
}
