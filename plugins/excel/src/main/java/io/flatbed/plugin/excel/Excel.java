package io.flatbed.plugin.excel;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.NotData;
import io.flatbed.plugin.text.spi.rows.TextRows;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Step(name = "excel", doc = "Reads one sheet of an .xlsx or .xls workbook.")
public record Excel(
    @Option("The sheet's name, or its number from 1. By default, the first that is visible.")
        @Nullable String sheet,
    @Option("How many rows stand above the header. By default, sure title rows are passed over.")
        @Nullable Integer skip,
    @Option("Where the table is, from its header on, such as A4:F.") @Nullable Range range,
    @Option("Cells whose values become ${cell.NAME}, each by its address, such as B2.")
        Map<String, Address> cells,
    @Option(form = Option.Form.FLAT) NotData notData,
    @Option(value = "For a sheet with no header: false, or the columns' names.", byDefault = "true")
        List<String> header)
    implements Source {

  public Excel {
    if ((skip != null && skip < 0) || header.isEmpty()) {
      throw new IllegalArgumentException(
          "skip cannot be negative, and header is true, false or a list of names");
    }
    if (skip != null && range != null) {
      throw new IllegalArgumentException("range says where the header is; remove skip");
    }
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    Workbook workbook =
        context.deliveryScope().share(this, Workbook.class, () -> Workbook.open(input, context));
    Workbook.Sheet chosen = workbook.choose(sheet, context.remarks());
    context.countAsContent(chosen.name());
    if (!cells.isEmpty()) {
      defineCells(workbook.rows(chosen, context), context);
    }
    TextRows rows =
        new RangeRows(workbook.rows(chosen, context), requireNonNullElse(range, Range.ALL), context)
            .withoutTitles(requireNonNullElse(skip, 0), context);
    try {
      return new SheetTable(this, rows).read(context);
    } catch (IOException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  private void defineCells(SheetRows rows, Context context) throws IOException {
    long lastRow = cells.values().stream().mapToLong(Address::row).max().orElseThrow();
    Map<Address, String> values = new HashMap<>();
    try (rows) {
      for (List<Cell> row = rows.next();
          !row.isEmpty() && row.get(0).address().row() <= lastRow;
          row = rows.next()) {
        for (Cell cell : row) {
          if (cells.containsValue(cell.address())) {
            if (cell.uncalculated()) {
              throw new RejectedException(List.of(Cell.problem(cell.address())));
            }
            values.put(cell.address(), cell.text().strip());
          }
        }
      }
    }
    cells.forEach(
        (name, address) -> context.define("cell." + name, values.getOrDefault(address, "")));
  }

  /** Whether the pipeline says on which row the table starts. */
  boolean placesTheHeader() {
    return skip != null || (range != null && range.first().row() > 1);
  }
}
