package io.flatbed.plugin.excel;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.plugin.csv.rows.TextRows;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A workbook's sheets, and what their cells refer to. */
final class Workbook implements Closeable {
  private record Sheet(String name, String part, boolean visible) {}

  private final Parts parts;
  private final SharedStrings strings;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<NumberStyle> styles = new ArrayList<>();
  private boolean from1904;

  private Workbook(Parts parts, SharedStrings strings) {
    this.parts = parts;
    this.strings = strings;
  }

  static Workbook open(Input input, Context context) throws IOException {
    Path scratch = context.scratchFile();
    Workbook workbook = new Workbook(Parts.open(input, context), new SharedStrings(scratch));
    try {
      workbook.read();
      return workbook;
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  TextRows rows(@Nullable String wanted, Context context) throws IOException {
    Sheet sheet = choose(wanted, context);
    context.countAsContent(sheet.name());
    return new SheetRows(parts.read(sheet.part()), this, context);
  }

  String string(int index) throws IOException {
    return strings.get(index);
  }

  NumberStyle style(int index) {
    return index < styles.size() ? styles.get(index) : NumberStyle.of(0, "");
  }

  /** Whether dates count from 1904, as in old Excel for the Mac, rather than from 1900. */
  boolean isFrom1904() {
    return from1904;
  }

  private Sheet choose(@Nullable String wanted, Context context) {
    List<Sheet> visible = sheets.stream().filter(Sheet::visible).toList();
    if (wanted == null) {
      if (visible.size() > 1) {
        context
            .remarks()
            .note(
                "read the sheet "
                    + visible.get(0).name()
                    + ", and not "
                    + visible.stream().skip(1).map(Sheet::name).collect(joining(", "))
                    + "; sheet chooses another");
      }
      return visible.stream().findFirst().orElseThrow(Parts::damaged);
    }
    return sheets.stream()
        .filter(sheet -> sheet.name().strip().equalsIgnoreCase(wanted.strip()))
        .findFirst()
        .or(
            () ->
                visible.stream()
                    .filter(sheet -> wanted.equals(Integer.toString(visible.indexOf(sheet) + 1)))
                    .findFirst())
        .orElseThrow(
            () ->
                new RejectedException(
                    "missing-sheet",
                    "the workbook has no sheet "
                        + wanted
                        + "; "
                        + Spelling.hint(wanted, sheets.stream().map(Sheet::name).toList())));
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
        } else if (xml.name().equals("sheet")) {
          sheets.add(
              new Sheet(
                  xml.attribute("name"),
                  references.getOrDefault(xml.attribute("id"), ""),
                  xml.attribute("state").matches("|visible")));
        }
      }
      xml.finish();
    }
    if (references.containsKey("/styles")) {
      readStyles(references.get("/styles"));
    }
    if (references.containsKey("/sharedStrings")) {
      try (Xml xml = parts.read(references.get("/sharedStrings"))) {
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
                NumberStyle.of(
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
