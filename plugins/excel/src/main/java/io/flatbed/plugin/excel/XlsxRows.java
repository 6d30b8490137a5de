package io.flatbed.plugin.excel;

import io.flatbed.api.Context;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams the rows of an .xlsx sheet. */
final class XlsxRows implements SheetRows {
  private final Xml xml;
  private final XlsxWorkbook workbook;
  private final Context context;

  /** The shared formulas that add up rows; only the first cell of each has its text. */
  private final Set<String> sharedSums = new HashSet<>();

  /** The ranges that array formulas fill; only the first cell of each has the formula. */
  private final List<Range> arrays = new ArrayList<>();

  private @Nullable Address firstZeroResult;
  private long number;
  private boolean ended;

  XlsxRows(Xml xml, XlsxWorkbook workbook, Context context) {
    this.xml = xml;
    this.workbook = workbook;
    this.context = context;
  }

  @Override
  public List<Cell> next() throws IOException {
    try {
      while (!ended && xml.nextInside("sheetData")) {
        if (xml.name().equals("row")) {
          number = xml.attribute("r").isEmpty() ? number + 1 : Long.parseLong(xml.attribute("r"));
          List<Cell> cells = cells();
          if (!cells.isEmpty()) {
            return cells;
          }
        }
      }
    } catch (NumberFormatException e) {
      throw Workbook.damaged();
    }
    ended = true;
    finish();
    return List.of();
  }

  /** A sheet too may ask to be calculated, but only after its rows. */
  private void finish() {
    while (xml.nextInside("")) {
      if (firstZeroResult != null
          && xml.name().equals("sheetCalcPr")
          && xml.attribute("fullCalcOnLoad").matches("1|true")) {
        throw new RejectedException(List.of(Cell.problem(firstZeroResult)));
      }
    }
    xml.finish();
  }

  private List<Cell> cells() throws IOException {
    List<Cell> cells = new ArrayList<>();
    long size = 0;
    for (int free = 0; xml.nextInside("row"); ) {
      if (xml.name().equals("c")) {
        String address = xml.attribute("r");
        int column = address.isEmpty() ? free : Address.column(address);
        if (column < free) {
          throw Workbook.damaged();
        } else if (column >= context.limits().columns()) {
          throw new RejectedException(
              "too-many-columns",
              "row " + number + " has more than " + context.limits().columns() + " columns",
              "raise limits.columns if that is right");
        }
        free = column + 1;
        Cell cell = cell(new Address(column, number));
        if (!cell.text().isEmpty()) {
          cells.add(cell);
        }
        size += cell.text().length();
        xml.requireWithinRecord(size);
      }
    }
    return cells;
  }

  private Cell cell(Address address) throws IOException {
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    String formula = null;
    String value = "";
    boolean sums = false;
    while (xml.nextInside("c")) {
      switch (xml.name()) {
        case "f" -> {
          if (xml.attribute("t").equals("array")
              && xml.attribute("ref").matches("[A-Z]{1,3}[1-9]\\d{0,6}:[A-Z]{1,3}[1-9]\\d{0,6}")) {
            arrays.add(range(xml.attribute("ref")));
          }
          String shared = xml.attribute("si");
          formula = xml.text();
          sums = sums(formula, shared, address);
        }
        case "v" -> value = xml.text();
        case "is" -> value = xml.richText();
        default -> {}
      }
    }
    if (formula == null && !arrays.isEmpty()) {
      arrays.removeIf(array -> array.last().row() < number);
      formula =
          !value.isEmpty() && arrays.stream().anyMatch(array -> array.contains(address))
              ? ""
              : null;
    }
    if (formula != null && isPlaceholder(value, type, address)) {
      return Cell.uncalculated(address, formula, sums);
    }
    return new Cell(address, value.isEmpty() ? "" : text(value, type, style), false, sums);
  }

  private static Range range(String corners) {
    int colon = corners.indexOf(':');
    return new Range(
        Address.parse(corners.substring(0, colon)), Address.parse(corners.substring(colon + 1)));
  }

  private boolean sums(String formula, String shared, Address address) {
    if (formula.isEmpty()) {
      return sharedSums.contains(shared);
    }
    boolean sums = SumFormula.addsUpRows(formula, address);
    if (sums && !shared.isEmpty()) {
      sharedSums.add(shared);
    }
    return sums;
  }

  /**
   * A writer that cannot calculate leaves no result, or else nothing or 0 and a request to
   * calculate.
   */
  private boolean isPlaceholder(String result, String type, Address address) {
    boolean isText = type.equals("str") || type.equals("s") || type.equals("inlineStr");
    boolean zero = !isText && (result.equals("0") || result.equals("0.0"));
    if (zero && firstZeroResult == null) {
      firstZeroResult = address;
    }
    return result.isEmpty()
        ? !isText || workbook.awaitsCalculation()
        : zero && workbook.awaitsCalculation();
  }

  private String text(String value, String type, String style) throws IOException {
    return switch (type) {
      case "s" -> workbook.string(Integer.parseInt(value.strip()));
      case "b" -> Boolean.toString(value.matches("1|true"));
      case "str" -> Xml.unescape(value);
      case "d" -> format(style).showIso(value.strip());
      case "", "n" ->
          format(style).show(value.strip(), workbook.isFrom1904(), context.decimalMark());
      default -> value;
    };
  }

  private CellFormat format(String style) {
    return workbook.style(style.isEmpty() ? 0 : Integer.parseInt(style));
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
