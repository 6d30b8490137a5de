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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Step(name = "excel", doc = "Reads sheets of an .xlsx or .xls workbook.")
public record Excel(
    @Option(
            "The sheet's name, or its number from 1; a list of them; or * for all that are visible."
                + " By default, the first that is visible.")
        List<String> sheet,
    @Option("How many rows stand above the header. By default, sure title rows are passed over.")
        @Nullable Integer skip,
    @Option("Where the table is, from its header on, such as A4:F.") @Nullable Range range,
    @Option("Cells whose values become ${cell.NAME}, each by its address, such as B2.")
        Map<String, Address> cells,
    @Option(form = Option.Form.FLAT) NotData notData,
    @Option(value = "For a sheet with no header: false, or the columns' names.", byDefault = "true")
        List<String> header)
    implements Source.Divisible {
  private static final String ALL = "*";

  public Excel {
    if (sheet.contains(ALL) && sheet.size() > 1) {
      throw new IllegalArgumentException("sheet is either * or a list of names");
    }
    if ((skip != null && skip < 0) || header.isEmpty()) {
      throw new IllegalArgumentException(
          "skip cannot be negative, and header is true, false or a list of names");
    }
    if (skip != null && range != null) {
      throw new IllegalArgumentException("range says where the header is; remove skip");
    }
  }

  @Override
  public Optional<Set<String>> defines() {
    return Optional.of(cells.keySet().stream().map("cell."::concat).collect(Collectors.toSet()));
  }

  @Override
  public List<String> inputs(Input file, Context context) throws IOException {
    if (sheet.isEmpty()) {
      return List.of();
    }
    Workbook workbook = workbook(file, context);
    if (!sheet.contains(ALL)) {
      return sheet.stream()
          .map(wanted -> workbook.choose(wanted, context.remarks()).name())
          .distinct()
          .toList();
    }
    List<String> filled = new ArrayList<>();
    for (Workbook.Sheet visible :
        workbook.sheets().stream().filter(Workbook.Sheet::visible).toList()) {
      // Excel has long given each new workbook spare sheets.
      try (SheetRows rows = workbook.rows(visible, context)) {
        if (!rows.next().isEmpty()) {
          filled.add(visible.name());
        }
      }
    }
    return filled.isEmpty() ? List.of(workbook.choose(null, context.remarks()).name()) : filled;
  }

  @Override
  public RecordReader open(Input file, String input, Context context) throws IOException {
    Workbook workbook = workbook(file, context);
    return read(
        workbook,
        workbook.sheets().stream()
            .filter(one -> one.name().equals(input))
            .findFirst()
            .orElseThrow(),
        context);
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    Workbook workbook = workbook(input, context);
    Workbook.Sheet chosen =
        workbook.choose(sheet.isEmpty() ? null : sheet.get(0), context.remarks());

    return read(workbook, chosen, context);
  }

  /** Parts that read different sheets share it. */
  private static Workbook workbook(Input input, Context context) throws IOException {
    return context
        .deliveryScope()
        .share(Excel.class, Workbook.class, () -> Workbook.open(input, context));
  }

  private RecordReader read(Workbook workbook, Workbook.Sheet chosen, Context context)
      throws IOException {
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

  @Override
  public boolean isIndependent() {
    return true;
  }
}
