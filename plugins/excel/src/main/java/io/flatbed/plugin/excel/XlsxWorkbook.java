package io.flatbed.plugin.excel;

import io.flatbed.api.Context;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An .xlsx workbook: its sheets, and what their cells refer to. */
final class XlsxWorkbook implements Workbook {
  private static final CellFormat GENERAL = CellFormat.of(0, "");

  private final Parts parts;
  private final SharedStrings strings;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<String> sheetParts = new ArrayList<>();
  private final List<CellFormat> styles = new ArrayList<>();
  private boolean from1904;
  private boolean awaitsCalculation;
  private boolean lacksStyles;

  private XlsxWorkbook(Parts parts, SharedStrings strings) {
    this.parts = parts;
    this.strings = strings;
  }

  static Workbook open(Path file, Context context) throws IOException {
    Path scratch = context.scratchFile();
    XlsxWorkbook workbook =
        new XlsxWorkbook(Parts.open(file, context.limits()), new SharedStrings(scratch));
    try {
      workbook.read();
      return workbook;
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  @Override
  public SheetRows rows(Sheet sheet, Context context) throws IOException {
    return new XlsxRows(parts.read(sheetParts.get(sheet.index())), this, context);
  }

  /** Whether it asks to be calculated when it is opened, as one does whose writer could not. */
  boolean awaitsCalculation() {
    return awaitsCalculation;
  }

  String string(int index) throws IOException {
    return strings.get(index);
  }

  CellFormat style(int index) {
    if (index < 0 || (lacksStyles && index > 0)) { // Its dates would pass for numbers.
      throw Workbook.damaged();
    }
    return index < styles.size() ? styles.get(index) : GENERAL;
  }

  /** Whether dates count from 1904, as in old Excel for the Mac, rather than from 1900. */
  boolean isFrom1904() {
    return from1904;
  }

  private void read() throws IOException {
    String main = parts.references("").getOrDefault("/officeDocument", "");
    if (main.endsWith(".bin")) {
      throw new RejectedException(
          "not-a-workbook", "the file is a binary workbook (.xlsb); save it as .xlsx");
    }
    Map<String, String> references = parts.references(main);
    try (Xml xml = parts.read(main)) {
      while (xml.nextInside("workbook")) {
        if (xml.name().equals("workbookPr")) {
          from1904 |= xml.attribute("date1904").matches("1|true");
        } else if (xml.name().equals("calcPr")) {
          awaitsCalculation = xml.attribute("fullCalcOnLoad").matches("1|true");
        } else if (xml.name().equals("sheet")) {
          sheets.add(
              new Sheet(
                  xml.attribute("name"),
                  xml.attribute("state").matches("|visible"),
                  sheets.size()));
          sheetParts.add(references.getOrDefault(xml.attribute("id"), ""));
        }
      }
      xml.finish();
    }
    // A part that is named but absent matters only to a cell that refers to it.
    String stylesPart = references.getOrDefault("/styles", "");
    lacksStyles = !stylesPart.isEmpty() && !parts.has(stylesPart);
    if (parts.has(stylesPart)) {
      readStyles(stylesPart);
    }
    String stringsPart = references.getOrDefault("/sharedStrings", "");
    if (parts.has(stringsPart)) {
      try (Xml xml = parts.read(stringsPart)) {
        strings.addAll(xml);
      }
    }
  }

  private void readStyles(String part) throws IOException {
    Map<String, String> codes = new HashMap<>();
    try (Xml xml = parts.read(part)) {
      while (xml.nextInside("styleSheet")) {
        if (xml.name().equals("numFmt")) {
          codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
        }
        for (boolean cellStyles = xml.name().equals("cellXfs");
            cellStyles && xml.nextInside("cellXfs"); ) {
          if (xml.name().equals("xf")) {
            String id = xml.attribute("numFmtId");
            styles.add(
                CellFormat.of(
                    id.matches("\\d{1,9}") ? Integer.parseInt(id) : 0, codes.getOrDefault(id, "")));
          }
        }
      }
      xml.finish();
    }
  }

  @Override
  public void close() throws IOException {
    try (strings) {
      parts.close();
    }
  }
}
