package io.flatbed.plugin.excel;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.plugin.csv.rows.TextRows;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(name = "excel", doc = "Reads one sheet of an .xlsx workbook.")
public record Excel(
    @Option("The sheet's name, or its number from 1. By default, the first that is visible.")
        @Nullable String sheet,
    @Option("How many rows stand above the header. By default, sure title rows are passed over.")
        @Nullable Integer skip,
    @Option("How many rows to leave out at the end. With 0, a last row named Total is data.")
        @Nullable Integer skipFooter,
    @Option(value = "For a sheet with no header: false, or the columns' names.", byDefault = "true")
        List<String> header)
    implements Source {

  public Excel {
    if ((skip != null && skip < 0) || (skipFooter != null && skipFooter < 0) || header.isEmpty()) {
      throw new IllegalArgumentException(
          "skip and skip-footer cannot be negative, and header is true, false or a list of names");
    }
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    Workbook workbook =
        context.deliveryScope().share(this, Workbook.class, () -> Workbook.open(input, context));
    TextRows rows =
        workbook.rows(sheet, context).withoutTitles(requireNonNullElse(skip, 0), context);
    try {
      return new SheetTable(this, rows).read(context);
    } catch (IOException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }
}
