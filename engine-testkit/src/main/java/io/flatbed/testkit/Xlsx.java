package io.flatbed.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs hand-written sheets as a workbook, to hold the reader to what Excel's XML can say. */
public final class Xlsx {
  private static final String RELATIONSHIPS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  private final Map<String, String> sheets = new LinkedHashMap<>();
  private final List<String> formats = new ArrayList<>(List.of("0"));
  private final List<String> strings = new ArrayList<>();
  private boolean from1904;

  public Xlsx from1904() {
    from1904 = true;
    return this;
  }

  /** A cell with a shared string. */
  public String text(String xml) {
    strings.add(xml.startsWith("<") ? xml : "<t>" + xml + "</t>");
    return "<c t='s'><v>" + (strings.size() - 1) + "</v></c>";
  }

  /** A cell with a number, under a format's code or the id of a built-in one. */
  public String number(String stored, String format) {
    formats.add(format);
    return "<c s='" + (formats.size() - 1) + "'><v>" + stored + "</v></c>";
  }

  /** A sheet with these rows from the first on; its name may be followed by further attributes. */
  public Xlsx sheet(String name, String... rows) {
    sheets.put(
        name,
        IntStream.range(0, rows.length)
            .mapToObj(
                row ->
                    rows[row].isEmpty() ? "" : "<row r='" + (row + 1) + "'>" + rows[row] + "</row>")
            .collect(joining()));
    return this;
  }

  public byte[] bytes() throws IOException {
    return bytes(parts -> {});
  }

  /** The workbook with some of its parts changed. */
  public byte[] bytes(Consumer<Map<String, String>> change) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>(Map.of("[Content_Types].xml", "<Types/>"));
    StringBuilder list = new StringBuilder();
    StringBuilder references =
        new StringBuilder(
            reference("s", "styles", "styles.xml")
                + reference("t", "sharedStrings", "/xl/strings.xml"));
    sheets.forEach(
        (name, rows) -> {
          String id = "sheet" + parts.size();
          list.append("<sheet r:id='").append(id).append("' name='").append(name).append("'/>");
          references.append(reference(id, "worksheet", id + ".xml"));
          parts.put(
              "xl/" + id + ".xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        });
    parts.put(
        "_rels/.rels",
        "<Relationships>"
            + reference("w", "officeDocument", "xl/workbook.xml")
            + "</Relationships>");
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + references + "</Relationships>");
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='"
            + RELATIONSHIPS
            + "'><workbookPr date1904='"
            + (from1904 ? 1 : 0)
            + "'/><sheets>"
            + list
            + "</sheets></workbook>");
    parts.put(
        "xl/strings.xml",
        strings.stream()
            .map(text -> "<si>" + text + "</si>")
            .collect(joining("", "<sst>", "</sst>")));
    parts.put(
        "xl/styles.xml",
        "<styleSheet><numFmts>"
            + formats.stream()
                .map(code -> "<numFmt numFmtId='" + id(code) + "' formatCode='" + code + "'/>")
                .filter(xml -> xml.matches(".*Id='\\d{3}.*"))
                .collect(joining())
            + "</numFmts><cellXfs>"
            + formats.stream().map(code -> "<xf numFmtId='" + id(code) + "'/>").collect(joining())
            + "</cellXfs></styleSheet>");
    change.accept(parts);
    return zip(parts);
  }

  public static byte[] zip(Map<String, String> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private String id(String format) {
    return format.matches("0|[1-9]\\d?") ? format : Integer.toString(200 + formats.indexOf(format));
  }

  private static String reference(String id, String type, String target) {
    return "<Relationship Id='"
        + id
        + "' Type='"
        + RELATIONSHIPS
        + "/"
        + type
        + "' Target='"
        + target
        + "'/>";
  }
}
