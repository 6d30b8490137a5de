package io.flatbed.plugin.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Remarks;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Spelling;
import io.flatbed.plugin.text.spi.rows.NotText;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workbook in either of Excel's formats. */
interface Workbook extends Closeable {
  /** A sheet, and its place among them all. */
  record Sheet(String name, boolean visible, int index) {}

  /** Either format is read out of order, so the input is first copied to a file. */
  static Workbook open(Input input, Context context) throws IOException {
    Path copy = context.scratchFile();
    try (InputStream in = new BufferedInputStream(input.open());
        OutputStream out = Files.newOutputStream(copy)) {
      in.mark(2);
      String start = new String(in.readNBytes(2), ISO_8859_1);
      if (!start.equals("PK") && !start.equals("\u00d0\u00cf")) {
        NotText.refuse(input);
        throw new RejectedException(
            "not-a-workbook",
            "the file is not a workbook, whatever its name; save it as .xlsx",
            "if it is text, use source: csv");
      }
      in.reset();
      in.transferTo(out);
      out.flush();
      return start.equals("PK") ? XlsxWorkbook.open(copy, context) : XlsWorkbook.open(copy);
    }
  }

  static RejectedException damaged() {
    return new RejectedException(
        "broken-archive",
        "the workbook is cut short or damaged; save it again as .xlsx, and send it again");
  }

  List<Sheet> sheets();

  SheetRows rows(Sheet sheet, Context context) throws IOException;

  /** The sheet of a name or number or, if none is wanted, the first that is visible. */
  default Sheet choose(@Nullable String wanted, Remarks remarks) {
    List<Sheet> visible = sheets().stream().filter(Sheet::visible).toList();
    if (wanted == null) {
      if (visible.size() > 1) {
        remarks.note(
            "read the sheet "
                + visible.get(0).name()
                + ", and not "
                + visible.stream().skip(1).map(Sheet::name).collect(joining(", "))
                + "; sheet chooses another");
      }
      return visible.stream().findFirst().orElseThrow(Workbook::damaged);
    }
    return sheets().stream()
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
                        + Spelling.hint(wanted, sheets().stream().map(Sheet::name).toList())));
  }
}
