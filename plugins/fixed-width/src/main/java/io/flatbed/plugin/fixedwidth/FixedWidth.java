package io.flatbed.plugin.fixedwidth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.option.Template;
import io.flatbed.plugin.csv.CsvSource;
import io.flatbed.plugin.csv.FramedRows;
import io.flatbed.plugin.csv.NotText;
import io.flatbed.plugin.csv.rows.RecordTypes;
import io.flatbed.plugin.csv.rows.TextRows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Step(
    name = "fixed-width",
    doc = "Reads text whose fields have fixed widths, trimming their padding.")
public record FixedWidth(
    @Option("Each column's width in characters, in order.") Map<String, Integer> columns,
    @Option("For a file of several record types: each by how its records start.")
        Map<String, FixedRecordType> records,
    @Option(
            value =
                "For a field of a header or trailer, such as T.count, the total that it must"
                    + " equal.",
            fills = {RecordTypes.COUNT, RecordTypes.RECORDS, RecordTypes.SUM})
        Map<String, Template> control,
    @Option(value = "The encoding, unless a byte order mark gives it.", byDefault = "UTF-8")
        Charset encoding,
    @Option(value = "How many lines to leave out at the top.", byDefault = "0") int skip,
    @Option("How many rows to leave out at the end. With 0, a last row named Total is data.")
        @Nullable Integer skipFooter,
    @Option(
            value = "Whether a line that ends early is bad, or filled with spaces.",
            byDefault = "reject")
        CsvSource.ShortRows shortRows,
    @Option("For a file with no line ends: the characters in each record.")
        @Nullable Integer recordLength)
    implements Source {

  public FixedWidth {
    if (columns.isEmpty() == records.isEmpty()) {
      throw new IllegalArgumentException(
          "needs either columns, such as columns: {id: 5, name: 20}, or records");
    }
    if (skip < 0
        || (skipFooter != null && skipFooter < 0)
        || (recordLength != null && recordLength < 1)) {
      throw new IllegalArgumentException(
          "skip and skip-footer cannot be negative, and record-length must be at least 1");
    }
    Widths.check(columns);
    if (!records.isEmpty() || !control.isEmpty()) {
      recordTypes(records, control);
    }
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    NotText.refuse(input);
    InputStream text = input.openText(encoding);
    TextRows lines =
        (recordLength == null
                ? FramedRows.lines(text, context.limits())
                : new Blocks(text, recordLength))
            .withoutTitles(skip, context);
    if (records.isEmpty()) {
      return lines
          .map(new Widths(columns, shortRows)::cut)
          .withoutFooter(skipFooter)
          .asRecords(List.copyOf(columns.keySet()), null);
    }
    Map<String, Widths> widths = new HashMap<>();
    records.forEach(
        (code, type) -> widths.put(code, new Widths(type.given().getValue(), shortRows)));
    return recordTypes(records, control)
        .read(
            lines.withoutFooter(requireNonNullElse(skipFooter, 0)),
            (line, type) -> requireNonNull(widths.get(type.code())).cut(line),
            null,
            context);
  }

  private static RecordTypes recordTypes(
      Map<String, FixedRecordType> records, Map<String, Template> control) {
    return new RecordTypes(
        records.entrySet().stream().map(type -> type.getValue().named(type.getKey())).toList(),
        control);
  }
}
