package io.flatbed.plugin.excel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelTest extends PipelineTest {
  private final Xlsx book = new Xlsx();

  private Delivered deliver(int exitCode, String options, String... more) throws IOException {
    feed.pipeline(
        "files: inbox/*\nsource: {excel: {" + options + "}}", TO_FILE, String.join("\n", more));
    feed.put("inbox/a.xlsx", book.bytes());
    return feed.run(exitCode).get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.30000000000000004    | 0                  | 0.3
          1.1000000000000001E-5  | 0                  | 0.000011
          20                     | 4                  | 20.00
          1.005                  | 2                  | 1.005
          0.15                   | 10                 | 0.15
          -5                     | #,##0.0 "days";[Red]0 | -5.0
          1234                   | 00000              | 01234
          12345678               | 000\\-00\\-0000    | 012-34-5678
          123456789012345        | 0                  | 123456789012345
          8.9440000000000008E+19 | 1                  | 8.944E+19
          45322                  | 14                 | 2024-01-31
          45322.708333333336     | 22                 | 2024-01-31 17:00:00
          45322.5                | [$-409]d\\-mmm\\-yy;@ | 2024-01-31 12:00:00
          59                     | yyyy-mm-dd         | 1900-02-28
          0.70833333333333337    | 20                 | 17:00:00
          1.5                    | [h]:mm             | 36:00:00
          """)
  void aNumberIsWhatItsFormatSaysItIs(String stored, String format, String expected)
      throws IOException {
    book.sheet("Data", book.text("v"), book.number(stored, format));
    deliver(0, "");
    assertThat(feed.text("out/a.csv")).isEqualTo("v\n" + expected + "\n");
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    book.from1904().sheet("Data", book.text("v"), book.number("43860", "14"));
    deliver(0, "");
    assertThat(feed.text("out/a.csv")).isEqualTo("v\n2024-01-31\n");
  }

  @Test
  void aNumberMeansTheSameUnderADecimalCommaAndLostDigitsNeverLoad() throws IOException {
    book.sheet(
        "Data",
        book.text("v"),
        book.number("1.234", "0"),
        book.text("1.234"),
        book.number("1.2345678901234501E+17", "0"));
    Delivered result =
        deliver(
            0,
            "",
            "formats: {decimal: ','}",
            "steps: [{map-headers: {columns: {v: 'decimal(30,3)'}}}]",
            "rejects: {allow: 1}");
    assertThat(result.problems()).containsExactly("4 v digits-lost");
    assertThat(feed.text("out/a.csv")).isEqualTo("v\n1.234\n1234.000\n");
  }

  @Test
  void everyKindOfCellGivesItsValue() throws IOException {
    book.sheet(
        "Data",
        Stream.of("a", "b", "c", "d", "e", "f").map(book::text).collect(joining()),
        book.text("<r><t>Zo</t></r><r><t>ë_x000D_</t></r><rPh><t>aid</t></rPh>")
            + "<c t='inlineStr'><is><t>a &amp; b</t></is></c><c t='b'><v>1</v></c>"
            + "<c><f>1+1</f><v>2</v></c><c t='str'><f>\"\"</f><v></v></c><c t='e'><v>#N/A</v></c>",
        "<c r='C3' t='d'><v>2024-01-31</v></c><c r='H3' s='0'/>");
    deliver(0, "");
    assertThat(feed.text("out/a.csv"))
        .isEqualTo("a,b,c,d,e,f\n\"Zoë\r\",a & b,true,2,,#N/A\n,,2024-01-31,,,\n");
  }

  @Test
  void titlesAndMarginsArePassedOverAndWhatIsNoDataIsNamed() throws IOException {
    book.sheet(
        "Data",
        book.text("March report"),
        "",
        "<c/>" + book.text("shop") + book.text("n"),
        "<c/>" + book.text("North") + book.number("1", "0"),
        "<c/>" + book.text("South") + "<c><f>A1</f><v/></c>",
        "<c/>" + book.text("East") + book.number("2", "0") + book.text("a note"),
        "<c/>" + book.text("Total") + book.number("3", "0"));
    assertThat(deliver(0, "", "rejects: {allow: all}").problems())
        .containsExactly("5 formula", "6 too-many-fields", "7 totals-row");
    assertThat(feed.text("out/a.csv")).isEqualTo("shop,n\nNorth,1\n");
  }

  @Test
  void theFirstVisibleSheetIsReadUnlessAnotherIsChosen() throws IOException {
    book.sheet("Lists' state='hidden", book.text("x"))
        .sheet("Jan", book.text("jan"))
        .sheet("Feb", book.text("feb"));
    assertThat(deliver(0, "").texts("/notes"))
        .singleElement()
        .asString()
        .startsWith("read the sheet Jan, and not Feb");
    for (String sheet : List.of("feb", "2")) {
      deliver(0, "sheet: " + sheet);
      assertThat(feed.text("out/a.csv")).isEqualTo("feb\n");
    }
    assertThat(deliver(1, "sheet: March").messages()).contains("Jan, Feb");
  }

  @Test
  void whatIsNoWholeWorkbookIsNamed() throws IOException {
    book.sheet("Data", "<!DOCTYPE x [<!ENTITY e SYSTEM 'file:///etc/passwd'>]>&e;");
    assertThat(deliver(1, "").problems()).containsExactly("broken-archive");
    assertThat(feed.folder.resolve("inbox/a.xlsx")).exists();
    feed.put("inbox/a.xlsx", Arrays.copyOf(book.bytes(), 200));
    feed.put("inbox/b.xls", HexFormat.of().parseHex("d0cf11e0a1b11ae1"));
    feed.put("inbox/c.xlsx", "a,b\n");
    assertThat(feed.run(1))
        .extracting(Delivered::messages)
        .satisfiesExactly(
            cut -> assertThat(cut).contains("cut short"),
            old -> assertThat(old).contains(".xls"),
            text -> assertThat(text).contains("source: csv"));
  }
}
