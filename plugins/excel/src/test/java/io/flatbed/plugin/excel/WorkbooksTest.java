package io.flatbed.plugin.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.testkit.Delivered;
import io.flatbed.testkit.PipelineTest;
import io.flatbed.testkit.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.poi.hssf.usermodel.HSSFFormulaEvaluator;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.CellStyle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks as other programs than a present Excel write them. */
class WorkbooksTest extends PipelineTest {
  private final Xlsx book = new Xlsx();

  private Delivered deliver(byte[] workbook, int exitCode, String options, String... more) {
    feed.pipeline(
        "files: inbox/*\nsource: {excel: {" + options + "}}", TO_FILE, String.join("\n", more));
    feed.put("inbox/a.xlsx", workbook);
    return feed.run(exitCode).get(0);
  }

  private String loaded(String options, String... more) throws IOException {
    deliver(book.bytes(), 0, options, more);
    return feed.text("out/a.csv");
  }

  private static String formula(String text, int result) {
    return "<c><f>" + text + "</f><v>" + result + "</v></c>";
  }

  private String number(int value) {
    return book.number(Integer.toString(value), "0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              400.5     | [h]:mm                           | 9612:00:00
              -0.0625   | 46                               | -01:30:00
              0.0625    | [mm]                             | 01:30:00
              2.5       | d hh:mm                          | 60:00:00
              2134      | [&lt;=99999]00000;00000\\-0000   | 02134
              21340001  | [&lt;=99999]00000;00000\\-0000   | 02134-0001
              501       | [$-409]00000                     | 00501
              501       | "ID"00000_);@                    | 00501
          1234567   | 000\\.000\\.000\\-00           | 000.012.345-67
          123456789 | 0#" "##" "##" "##" "##           | 01 23 45 67 89
          123       | "0"#                             | 0123
          -18260    | yyyy-mm-dd                       | 1850-01-01
          1234      | 000\\.000                        | 001234
          """)
  void aFormatKeepsZerosAndDurations(String stored, String format, String expected)
      throws IOException {
    book.sheet("S", book.text("v"), book.number(stored, format));

    assertThat(loaded("")).isEqualTo("v\n" + expected + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "2024-01-31T00:00:00.000Z,14,2024-01-31",
    "2024-01-31T17:00:00Z,22,2024-01-31 17:00:00",
    "1899-12-31T17:00:00,20,17:00:00",
    "PT36H,46,36:00:00"
  })
  void anIsoCellIsLikeAnyDate(String stored, String format, String expected) throws IOException {
    book.sheet("S", book.text("v"), book.number(stored, format).replace("<c ", "<c t='d' "));

    assertThat(loaded("")).isEqualTo("v\n" + expected + "\n");
  }

  @Test
  void aPlaceholderResultIsNoZero() throws IOException {
    book.sheet(
        "S",
        book.text("a") + book.text("b"),
        number(3) + formula("A2*2", 0),
        number(4) + formula("A3*2", 8),
        number(5) + "<c t='str'><f>\"\"</f></c>");
    assertThat(loaded("")).isEqualTo("a,b\n3,0\n4,8\n5,\n");

    byte[] asking =
        book.bytes(
            parts ->
                parts.compute(
                    "xl/workbook.xml",
                    (name, xml) ->
                        xml.replace("</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>")));
    assertThat(deliver(asking, 1, "").problems()).containsExactly("2 formula", "4 formula");
    asking =
        book.bytes(
            parts ->
                parts.replaceAll(
                    (name, xml) ->
                        xml.replace(
                            "</sheetData>", "</sheetData><sheetCalcPr fullCalcOnLoad='true'/>")));
    assertThat(deliver(asking, 1, "").messages()).contains("cell B2");
  }

  @Test
  void aSumOfOtherRowsIsATotalButARunningOneIsData() throws IOException {
    book.sheet(
        "S",
        book.text("shop") + book.text("qty") + book.text("so far"),
        book.text("A") + number(5) + formula("SUM(B$2:B2)", 5),
        book.text("B") + number(7) + formula("SUM(C2,B3)", 12),
        book.text("North") + formula("SUBTOTAL(9,B2:B3)", 12),
        book.text("C") + number(1) + formula("C3+1", 13),
        "<c/>" + formula("B4+B5", 13),
        "<c/>" + formula("IFERROR(SUMIF(A2:A3,\"A\",B2:B3),0)", 5),
        "<c/>" + formula("SUBTOTAL(109,Sales[qty])", 13));

    assertThat(deliver(book.bytes(), 1, "").problems())
        .containsExactly("4 totals-row", "6 totals-row", "7 totals-row", "8 totals-row");
    assertThat(loaded("totals: skip")).isEqualTo("shop,qty,so far\nA,5,5\nB,7,12\nC,1,13\n");
  }

  @Test
  void unitsRemarksAndASecondTableAreNoDataInASheetEither() throws IOException {
    book.sheet(
        "S",
        book.text("part") + book.text("mass"),
        "<c/>" + book.text("kg"),
        book.text("A") + number(1),
        "",
        book.text("day") + book.text("mass"),
        number(1) + number(2),
        book.text("Made by hand"));

    assertThat(deliver(book.bytes(), 1, "footer: Made .*").problems())
        .containsExactly("2 second-header", "5 second-table", "6 second-table");
  }

  @Test
  void aPartMayBeAbsentIfNoCellNeedsItAndMayBeNamedByAnyPath() throws IOException {
    book.sheet("S", "<c t='inlineStr'><is><t>id</t></is></c>", "<c><v>1</v></c>");
    Consumer<Map<String, String>> odd =
        parts -> {
          parts.keySet().removeAll(List.of("xl/strings.xml", "xl/styles.xml"));
          parts.replaceAll((name, xml) -> xml.replace("Target='sheet", "Target='../xl/./sheet"));
        };
    deliver(book.bytes(odd), 0, "");
    assertThat(feed.text("out/a.csv")).isEqualTo("id\n1\n");

    book.sheet("S", "<c t='inlineStr'><is><t>id</t></is></c>", book.number("45322", "14"));
    assertThat(deliver(book.bytes(odd), 1, "").problems()).containsExactly("broken-archive");
  }

  /** Java 24 has these limits by default. */
  @ParameterizedTest
  @ValueSource(strings = {"jdk.xml.maxGeneralEntitySizeLimit", "jdk.xml.totalEntitySizeLimit"})
  void aPartMayHaveAnyNumberOfAmpersands(String limit) throws IOException {
    book.sheet("S", book.text("v"), book.text("&amp;".repeat(100_001)));
    System.setProperty(limit, "100000");
    try {
      assertThat(loaded("")).hasSize(100_004);
    } finally {
      System.clearProperty(limit);
    }
  }

  @Test
  void aTitleMayStandAboveAHeaderWithASpacerAndDatesBesideTypedOnes() throws IOException {
    book.sheet(
        "S",
        book.text("Open orders"),
        "",
        book.text("id") + "<c/>" + book.text("due"),
        number(1) + "<c/>" + book.text("31.01.2024"),
        number(2) + "<c/>" + book.number("45323", "14"));

    assertThat(
            loaded(
                "",
                "steps: [{map-headers: {columns: {id: integer, due: {type: date, format:"
                    + " dd.MM.yyyy}}}}]"))
        .isEqualTo("id,due\n1,2024-01-31\n2,2024-02-01\n");
  }

  @Test
  void aRangeSaysWhereTheTableIsAndCellsGiveValuesFromOutsideIt() throws IOException {
    book.sheet(
        "S",
        book.text("Day") + book.number("45322", "14"),
        book.text("x") + book.text("id") + book.text("n") + book.text("aside"),
        "<c/>" + number(1) + number(2) + formula("SUM(D1:D2)", 0),
        book.text("y"));

    assertThat(loaded("range: 'B2:C', cells: {day: B1}", "steps: [{set: {day: '${cell.day}'}}]"))
        .isEqualTo("id,n,day\n1,2,2024-01-31\n");
  }

  private static byte[] xls(boolean calculated) throws IOException {
    try (HSSFWorkbook old = new HSSFWorkbook()) {
      old.createSheet("Lists").createRow(0).createCell(0).setCellValue("x");
      HSSFSheet sheet = old.createSheet("Data");
      old.setSheetHidden(0, true);
      HSSFRow header = sheet.createRow(0);
      for (String name : List.of("name", "zip", "day", "ok", "twice", "upper")) {
        header.createCell(Math.max(0, header.getLastCellNum())).setCellValue(name);
      }
      HSSFRow row = sheet.createRow(1);
      row.createCell(0).setCellValue("Zoë 山田");
      List<String> formats = List.of("00000", "m/d/yy");
      for (int column = 1; column <= 2; column++) {
        CellStyle style = old.createCellStyle();
        style.setDataFormat(old.createDataFormat().getFormat(formats.get(column - 1)));
        row.createCell(column).setCellStyle(style);
      }
      row.getCell(1).setCellValue(501);
      row.getCell(2).setCellValue(45322);
      row.createCell(3).setCellValue(true);
      row.createCell(4).setCellFormula("B2*2");
      row.createCell(5).setCellFormula("UPPER(A2)");
      sheet.createRow(2).createCell(4).setCellFormula("SUM(E2:E2)");
      if (calculated) {
        HSSFFormulaEvaluator.evaluateAllFormulaCells(old);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      old.write(bytes);
      return bytes.toByteArray();
    }
  }

  @Test
  void anOldWorkbookReadsLikeANewOne() throws IOException {
    deliver(xls(true), 0, "totals: skip");

    assertThat(feed.text("out/a.csv"))
        .isEqualTo("name,zip,day,ok,twice,upper\nZoë 山田,00501,2024-01-31,true,1002,ZOË 山田\n");
    assertThat(deliver(xls(false), 1, "").problems()).containsExactly("2 formula", "3 totals-row");
  }

  @Test
  void anOldWorkbookThatIsCutNeverLoadsInPart() throws IOException {
    byte[] whole = xls(true);
    for (int length = 8; length < whole.length - 512; length += 251) {
      assertThat(deliver(Arrays.copyOf(whole, length), 1, "totals: skip").outcome())
          .isEqualTo("rejected");
    }
  }

  @Test
  void eachCellOfAnArrayFormulaMayBeAPlaceholder() throws IOException {
    book.sheet(
        "S",
        book.text("v"),
        "<c><f t='array' ref='A2:A3'>B2:B3*2</f><v>10</v></c>",
        number(0),
        number(0));

    assertThat(
            deliver(
                    book.bytes(
                        parts ->
                            parts.replaceAll(
                                (name, xml) ->
                                    xml.replace(
                                        "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>"))),
                    1,
                    "")
                .problems())
        .containsExactly("3 formula");
  }
}
