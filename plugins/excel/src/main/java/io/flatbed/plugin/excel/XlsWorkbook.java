package io.flatbed.plugin.excel;

import io.flatbed.api.Context;
import io.flatbed.api.Scope;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.model.InternalWorkbook;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordBase;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/**
 * An .xls workbook, read as POI's stream of records. Only its table of strings is held in memory.
 */
final class XlsWorkbook implements Workbook {
  /** Takes the records of one part of the stream. */
  interface Listener {
    void take(RecordBase record) throws IOException;
  }

  private final POIFSFileSystem file;
  private final List<BoundSheetRecord> sheets = new ArrayList<>();
  private final Map<Integer, String> codes = new HashMap<>();
  private final List<CellFormat> styles = new ArrayList<>();
  private SSTRecord strings = new SSTRecord();
  private boolean from1904;

  private XlsWorkbook(POIFSFileSystem file) {
    this.file = file;
  }

  static Workbook open(Path copy) throws IOException {
    XlsWorkbook workbook =
        new XlsWorkbook(blamingDamage(() -> new POIFSFileSystem(copy.toFile(), true)));
    try {
      workbook.read(0, workbook::takeGlobal);
      return workbook;
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  @Override
  public List<Sheet> sheets() {
    return IntStream.range(0, sheets.size())
        .mapToObj(
            index ->
                new Sheet(
                    sheets.get(index).getSheetname(),
                    !sheets.get(index).isHidden() && !sheets.get(index).isVeryHidden(),
                    index))
        .toList();
  }

  @Override
  public SheetRows rows(Sheet sheet, Context context) throws IOException {
    int start = sheets.get(sheet.index()).getPositionOfBof();
    XlsRows rows = new XlsRows(this, context);
    read(
        1 + (int) sheets.stream().filter(other -> other.getPositionOfBof() < start).count(),
        rows::take);
    return rows;
  }

  String string(int index) {
    return blamingDamage(() -> strings.getString(index).getString());
  }

  String number(double value, int style, char decimalMark) {
    if (style < 0 || style >= styles.size()) {
      throw Workbook.damaged();
    }
    return styles.get(style).show(Double.toString(value), from1904, decimalMark);
  }

  private void takeGlobal(RecordBase record) {
    if (record instanceof BoundSheetRecord sheet) {
      sheets.add(sheet);
    } else if (record instanceof FormatRecord format) {
      codes.put(format.getIndexCode(), format.getFormatString());
    } else if (record instanceof ExtendedFormatRecord style) {
      int id = style.getFormatIndex();
      styles.add(CellFormat.of(id, codes.getOrDefault(id, "")));
    } else if (record instanceof DateWindow1904Record window) {
      from1904 = window.getWindowing() == 1;
    } else if (record instanceof SSTRecord table) {
      strings = table;
    }
  }

  /**
   * Gives the records of one part, without those of a chart inside it. The first is the workbook's
   * own.
   */
  private void read(int wanted, Listener listener) throws IOException {
    try (InputStream in = blamingDamage(() -> file.createDocumentInputStream(streamName()))) {
      RecordFactoryInputStream records =
          blamingDamage(() -> new RecordFactoryInputStream(in, false));
      for (int part = 0, depth = 0; part <= wanted; ) {
        RecordBase record =
            blamingDamage(() -> Optional.ofNullable(records.nextRecord()))
                .orElseThrow(Workbook::damaged);
        if (record instanceof BOFRecord) {
          depth++;
        } else if (record instanceof EOFRecord) {
          part += --depth == 0 ? 1 : 0;
        } else if (part == wanted && depth == 1) {
          listener.take(record);
        }
      }
    }
  }

  private String streamName() {
    if (file.getRoot().hasEntryCaseInsensitive("EncryptedPackage")) {
      throw locked();
    }
    return InternalWorkbook.WORKBOOK_DIR_ENTRY_NAMES.stream()
        .filter(file.getRoot()::hasEntryCaseInsensitive)
        .findFirst()
        .orElseThrow(
            () ->
                new RejectedException(
                    "not-a-workbook",
                    "the file is of Excel 95 or older, or of another program; save it as .xlsx"));
  }

  /** POI throws many kinds of exception at a file that is not as it should be. */
  private static <T> T blamingDamage(Scope.Factory<T> work) {
    try {
      return work.make();
    } catch (RejectedException e) {
      throw e;
    } catch (EncryptedDocumentException e) {
      throw locked();
    } catch (IOException | RuntimeException e) {
      throw Workbook.damaged();
    }
  }

  private static RejectedException locked() {
    return new RejectedException(
        "not-a-workbook", "the workbook is locked by a password; save it with none");
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
