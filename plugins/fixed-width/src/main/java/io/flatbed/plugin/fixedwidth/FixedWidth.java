package io.flatbed.plugin.fixedwidth;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.plugin.text.spi.delimited.FramedRows;
import io.flatbed.plugin.text.spi.rows.Control;
import io.flatbed.plugin.text.spi.rows.Footer;
import io.flatbed.plugin.text.spi.rows.NotData;
import io.flatbed.plugin.text.spi.rows.NotText;
import io.flatbed.plugin.text.spi.rows.RecordTypes;
import io.flatbed.plugin.text.spi.rows.RowPattern;
import io.flatbed.plugin.text.spi.rows.ShortRows;
import io.flatbed.plugin.text.spi.rows.StrayRows;
import io.flatbed.plugin.text.spi.rows.TableShape;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TextRows;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(
    name = "fixed-width",
    doc = "Reads text whose fields have fixed widths, trimming their padding.")
public record FixedWidth(
    @Option("Each column's width, in order.") Map<String, Integer> columns,
    @Option("For a file of several record types: each by how its records start.")
        Map<String, FixedRecordType> records,
    @Option("With records: a pattern for whole records that only pad a block.")
        @Nullable RowPattern filler,
    @Option(
            value =
                "For a field of a header or trailer, such as T.count, the total that it must"
                    + " equal.",
            fills = {RecordTypes.COUNT, RecordTypes.RECORDS, RecordTypes.SUM})
        Map<String, Control> control,
    @Option(value = "The encoding, unless a byte order mark gives it.", byDefault = "UTF-8")
        Charset encoding,
    @Option(value = "How many lines to leave out at the top.", byDefault = "0") int skip,
    @Option(form = Option.Form.FLAT) NotData notData,
    @Option(
            "What a width counts. By default characters, but a short line that could be cut either"
                + " way is bad.")
        @Nullable Unit widths,
    @Option(
            value = "Whether a line that ends early is bad, or filled with spaces.",
            byDefault = "reject")
        ShortRows shortRows,
    @Option("For a file with no line ends: the width of each record.")
        @Nullable Integer recordLength)
    implements Source {

  /** What a width counts. */
  public enum Unit {
    CHARACTERS,
    BYTES
  }

  public FixedWidth {
    if (columns.isEmpty() == records.isEmpty()) {
      throw new IllegalArgumentException(
          "needs either columns, such as columns: {id: 5, name: 20}, or records");
    }
    if (skip < 0 || (recordLength != null && recordLength < 1)) {

      throw new IllegalArgumentException(
          "skip cannot be negative, and record-length must be at least 1");
    }
    Widths.check(columns);
    if (!records.isEmpty() || !control.isEmpty() || filler != null) {
      recordTypes(records, control, filler);
    }
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    NotText.refuse(input);
    Ruler ruler = new Ruler(input.markedEncoding().orElse(encoding), widths);
    InputStream text = input.openText(encoding);
    TextRows lines =
        new Footer(notData, "", context.remarks())
            .above(
                (recordLength == null
                        ? FramedRows.lines(text, context.limits())
                        : new FixedLengthRecords(text, recordLength, ruler))
                    .withoutTitles(skip, context));
    if (records.isEmpty()) {
      return table(lines.map(new Widths(columns, shortRows, ruler)::cut), context);
    }
    Map<String, Widths> cutters = new HashMap<>();
    records.forEach(
        (code, type) -> cutters.put(code, new Widths(type.given().getValue(), shortRows, ruler)));
    return recordTypes(records, control, filler)
        .read(
            lines,
            (line, type) -> requireNonNull(cutters.get(type.code())).cut(line),
            null,
            context);
  }

  private RecordReader table(TextRows rows, Context context) throws IOException {
    try {
      List<String> names = List.copyOf(columns.keySet());
      List<TextRow> sample = rows.sample();
      if (!sample.isEmpty()
          && notData.labelRows() != NotData.Treatment.KEEP
          && TitleRows.underlines(names, sample.get(0).fields())) {
        context.remarks().note(TitleRows.UNDERLINED);
        sample.remove(0);
      }
      return new StrayRows(
              names,
              false,
              new TableShape(TitleRows.Candidate.of(sample)),
              notData,
              context.remarks())
          .among(rows.after(sample))
          .asRecords(names, null);
    } catch (IOException | RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  private static RecordTypes recordTypes(
      Map<String, FixedRecordType> records,
      Map<String, Control> control,
      @Nullable RowPattern filler) {
    return new RecordTypes(
        records.entrySet().stream().map(type -> type.getValue().named(type.getKey())).toList(),
        control,
        filler);
  }

  @Override
  public Optional<Set<String>> defines() {
    return Optional.of(
        records.isEmpty() ? Set.of() : recordTypes(records, control, filler).defines());
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
