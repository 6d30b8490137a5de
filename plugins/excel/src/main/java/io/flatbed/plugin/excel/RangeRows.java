package io.flatbed.plugin.excel;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Context;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TextRows;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a range that have a value, each up to its last such cell. What stands outside it is
 * content, as a title is.
 */
final class RangeRows implements TextRows {
  private final SheetRows sheet;
  private final Range range;
  private final Context context;

  RangeRows(SheetRows sheet, Range range, Context context) {
    this.sheet = sheet;
    this.range = range;
    this.context = context;
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    for (List<Cell> cells = sheet.next(); !cells.isEmpty(); cells = sheet.next()) {
      long number = cells.get(0).address().row();
      if (!range.equals(Range.ALL)) {
        context.countAsContent(
            cells.stream()
                .filter(cell -> !range.contains(cell.address()))
                .map(Cell::text)
                .collect(joining(" ")));
      }
      if (number - 1 == range.last().row()) {
        context
            .remarks()
            .note("row " + number + " has values, and is left out since range ends above it");
      }
      TextRow row = row(number, cells);
      if (!row.fields().isEmpty()) {
        return row;
      }
    }
    return null;
  }

  private TextRow row(long number, List<Cell> cells) {
    List<String> fields = new ArrayList<>();
    Problem problem = null;
    boolean sums = false;
    for (Cell cell : cells) {
      if (range.contains(cell.address())) {
        fields.addAll(
            Collections.nCopies(
                cell.address().column() - range.first().column() - fields.size(), ""));
        fields.add(cell.text());
        problem = problem == null ? cell.problem() : problem;
        sums |= cell.sums();
      }
    }
    return new TextRow(number, fields.subList(0, TitleRows.usedWidth(fields)), problem, sums);
  }

  @Override
  public void close() throws IOException {
    sheet.close();
  }
}
