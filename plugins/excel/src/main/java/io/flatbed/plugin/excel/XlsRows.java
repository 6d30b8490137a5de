package io.flatbed.plugin.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Context;
import io.flatbed.api.Sorter;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RecordBase;
import org.apache.poi.hssf.record.SharedFormulaRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.UncalcedRecord;
import org.apache.poi.ss.formula.FormulaRenderer;
import org.apache.poi.ss.formula.WorkbookDependentFormula;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.StringPtg;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an .xls sheet. Its cells may come in any order, so they are all taken and sorted
 * first.
 */
final class XlsRows implements SheetRows {
  private static final int SUMS = 1;
  private static final int NO_RESULT = 2;

  private final XlsWorkbook workbook;
  private final Context context;
  private final Sorter byAddress;
  private Sorter.@Nullable Cursor sorted;
  private boolean more;

  /** The latest formula, whose shared text and whose text result come in records of their own. */
  private @Nullable FormulaRecord formula;

  private boolean isUncalculated;
  private boolean asksForCalculation;
  private boolean hasAnyResult;

  XlsRows(XlsWorkbook workbook, Context context) {
    this.workbook = workbook;
    this.context = context;
    byAddress = context.sorter();
  }

  void take(RecordBase record) throws IOException {
    if (record instanceof NumberRecord number) {
      add(number, number(number.getValue(), number), 0);
    } else if (record instanceof LabelSSTRecord label) {
      add(label, workbook.string(label.getSSTIndex()), 0);
    } else if (record instanceof LabelRecord label) {
      add(label, label.getValue(), 0);
    } else if (record instanceof BoolErrRecord flag) {
      add(
          flag,
          flag.isBoolean() ? Boolean.toString(flag.getBooleanValue()) : error(flag.getErrorValue()),
          0);
    } else if (record instanceof FormulaRecord next) {
      formula = next;
      asksForCalculation |= next.isCalcOnLoad();
      addResult(next, next.getParsedExpression());
    } else if (record instanceof SharedFormulaRecord shared && formula != null) {
      addResult(formula, shared.getFormulaTokens(formula));
    } else if (record instanceof StringRecord text && formula != null) {
      hasAnyResult = true;
      add(formula, text.getString(), 0);
    } else if (record instanceof UncalcedRecord) {
      isUncalculated = true;
    }
  }

  @Override
  public List<Cell> next() throws IOException {
    if (sorted == null) {
      sorted = byAddress.sorted();
      more = sorted.next();
    }
    NavigableMap<Integer, Cell> cells = new TreeMap<>();
    for (; more; more = sorted.next()) {
      ByteBuffer key = ByteBuffer.wrap(sorted.key());
      long row = key.getInt() + 1L;
      if (!cells.isEmpty() && row != cells.firstEntry().getValue().address().row()) {
        break;
      }
      Cell cell = cell(new Address(key.getInt(), row), sorted.value());
      cells.compute(
          cell.address().column(), (column, earlier) -> cell.text().isEmpty() ? null : cell);
    }
    return List.copyOf(cells.values());
  }

  /** LibreOffice asks for a calculation too, but has results. */
  private Cell cell(Address address, byte[] stored) {
    boolean sums = (stored[0] & SUMS) != 0;
    return (stored[0] & NO_RESULT) != 0 && (isUncalculated || (asksForCalculation && !hasAnyResult))
        ? Cell.uncalculated(address, "", sums)
        : new Cell(address, new String(stored, 1, stored.length - 1, UTF_8), false, sums);
  }

  private void addResult(FormulaRecord cell, Ptg[] tokens) throws IOException {
    String result =
        switch (cell.getCachedResultType()) {
          case NUMERIC -> number(cell.getValue(), cell);
          case BOOLEAN -> Boolean.toString(cell.getCachedBooleanValue());
          case ERROR -> error(cell.getCachedErrorValue());
          default -> "";
        };
    boolean none =
        result.isEmpty()
            || (cell.getCachedResultType() == CellType.NUMERIC && cell.getValue() == 0);
    hasAnyResult |= !none;
    // xlwt leaves empty text, and does not ask.
    asksForCalculation |=
        result.isEmpty()
            && tokens.length > 1
            && Stream.of(tokens).noneMatch(StringPtg.class::isInstance);
    add(
        cell,
        result,
        (none ? NO_RESULT : 0)
            | (sums(tokens, new Address(cell.getColumn(), cell.getRow() + 1L)) ? SUMS : 0));
  }

  /** A formula that names another sheet, or has its text elsewhere, cannot be written out. */
  private static boolean sums(Ptg[] tokens, Address address) {
    return tokens.length > 1
        && Stream.of(tokens).noneMatch(WorkbookDependentFormula.class::isInstance)
        && SumFormula.addsUpRows(written(tokens), address);
  }

  private static String written(Ptg[] tokens) {
    try {
      return FormulaRenderer.toFormulaString(null, tokens);
    } catch (RuntimeException unknownToken) {
      return "";
    }
  }

  private void add(CellValueRecordInterface cell, String text, int flags) throws IOException {
    if (cell.getColumn() < 0 || cell.getColumn() >= context.limits().columns()) {
      throw new RejectedException(
          "too-many-columns",
          "row "
              + (cell.getRow() + 1)
              + " has more than "
              + context.limits().columns()
              + " columns",
          "raise limits.columns if that is right");
    }
    byte[] bytes = text.getBytes(UTF_8);
    byAddress.add(
        ByteBuffer.allocate(2 * Integer.BYTES)
            .putInt(cell.getRow())
            .putInt(cell.getColumn())
            .array(),
        ByteBuffer.allocate(1 + bytes.length).put((byte) flags).put(bytes).array());
  }

  private String number(double value, CellValueRecordInterface cell) {
    return workbook.number(value, cell.getXFIndex(), context.decimalMark());
  }

  private static String error(int code) {
    return FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A";
  }

  @Override
  public void close() {}
}
