package io.flatbed.plugin.excel;

import io.flatbed.api.Context;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.csv.rows.TextRow;
import io.flatbed.plugin.csv.rows.TextRows;
import io.flatbed.plugin.csv.rows.TitleRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet that have a value, each up to its last such cell. */
final class SheetRows implements TextRows {
  private static final int LETTERS = 26;

  private final Xml xml;
  private final Workbook workbook;
  private final Context context;
  private long number;
  private boolean ended;
  private @Nullable Problem problem;

  SheetRows(Xml xml, Workbook workbook, Context context) {
    this.xml = xml;
    this.workbook = workbook;
    this.context = context;
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    try {
      while (!ended && xml.nextInside("sheetData")) {
        if (xml.name().equals("row")) {
          number = xml.attribute("r").isEmpty() ? number + 1 : Long.parseLong(xml.attribute("r"));
          problem = null;
          List<String> cells = cells();
          List<String> used = cells.subList(0, TitleRows.usedWidth(cells));
          if (!used.isEmpty()) {
            return new TextRow(number, used, problem);
          }
        }
      }
    } catch (NumberFormatException e) {
      throw Parts.damaged();
    }
    ended = true;
    xml.finish();
    return null;
  }

  private List<String> cells() throws IOException {
    List<String> cells = new ArrayList<>();
    long size = 0;
    while (xml.nextInside("row")) {
      if (xml.name().equals("c")) {
        String address = xml.attribute("r");
        int column = address.isEmpty() ? cells.size() : column(address);
        if (column < cells.size()) {
          throw Parts.damaged();
        } else if (column >= context.limits().columns()) {
          throw new RejectedException(
              "too-many-columns",
              "row "
                  + number
                  + " has more than "
                  + context.limits().columns()
                  + " columns; raise limits.columns if that is right");
        }
        cells.addAll(Collections.nCopies(column - cells.size(), ""));
        cells.add(cell(address));
        size += cells.get(column).length();
        xml.requireWithinRecord(size);
      }
    }
    return cells;
  }

  private String cell(String address) throws IOException {
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    String formula = null;
    String value = null;
    while (xml.nextInside("c")) {
      switch (xml.name()) {
        case "f" -> formula = xml.text();
        case "v" -> value = xml.text();
        case "is" -> value = xml.richText();
        default -> {}
      }
    }
    if (formula != null && (value == null || (value.isEmpty() && !type.equals("str")))) {
      problem =
          Problem.of(
              "formula",
              "cell "
                  + address
                  + " has a formula that was never calculated; open the workbook in Excel, and save"
                  + " it");
      return "=" + formula;
    }
    if (value == null || value.isEmpty()) {
      return "";
    }
    return switch (type) {
      case "s" -> workbook.string(Integer.parseInt(value.strip()));
      case "b" -> Boolean.toString(value.matches("1|true"));
      case "str" -> Xml.unescape(value);
      case "", "n" ->
          workbook
              .style(style.isEmpty() ? 0 : Integer.parseUnsignedInt(style))
              .show(value.strip(), workbook.isFrom1904(), context.decimalMark());
      default -> value;
    };
  }

  private static int column(String address) {
    return address
            .chars()
            .takeWhile(Character::isLetter)
            .limit(5)
            .reduce(
                0, (column, letter) -> column * LETTERS + Character.toUpperCase(letter) - 'A' + 1)
        - 1;
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
