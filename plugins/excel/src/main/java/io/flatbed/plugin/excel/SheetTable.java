package io.flatbed.plugin.excel;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.Footer;
import io.flatbed.plugin.text.spi.rows.NotData;
import io.flatbed.plugin.text.spi.rows.StrayRows;
import io.flatbed.plugin.text.spi.rows.TableShape;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TextRows;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the table in a sheet's rows: below any titles, and right of any empty columns. */
final class SheetTable {

  private static final Problem OUTSIDE =
      Problem.of(
              "too-many-fields",
              "has a value in a column that has no header; name the column, or remove the value")
          .withAdvice("if the table is at one place in every workbook, give that as range");

  private final Excel options;
  private final TextRows rows;
  private final List<TextRow> sample;

  SheetTable(Excel options, TextRows rows) throws IOException {
    this.options = options;
    this.rows = rows;
    sample = rows.sample();
  }

  RecordReader read(Context context) throws IOException {
    if (sample.isEmpty()) {
      throw new RejectedException(
          "empty", "the sheet is empty; send it again", "or name another under sheet");
    }
    // The last row of a sheet is often a total or a remark, and may stand further left.
    int margin =
        sample.stream()
            .skip(sample.size() / 2)
            .limit(Math.max(1, sample.size() / 2 - 1))
            .mapToInt(SheetTable::indent)
            .min()
            .orElse(0);
    if (!options.header().equals(List.of("true"))) {
      int width = sample.stream().mapToInt(row -> row.fields().size()).max().orElse(0);
      return table(
          options.header().equals(List.of("false"))
              ? TitleRows.named(Collections.nCopies(width, ""))
              : options.header(),
          0,
          sample,
          List.of(),
          context);
    }
    int titles = options.placesTheHeader() ? 0 : TitleRows.count(candidates(margin));
    TextRow header = sample.get(titles);
    sample
        .subList(0, titles)
        .forEach(title -> context.countAsContent(String.join(" ", title.fields())));
    if (titles > 0) {
      context
          .remarks()
          .note("took row " + header.line() + " as the header, and passed over the title above it");
    }
    if (header.problem() != null) {
      throw new RejectedException(List.of(header.problem()));
    }
    boolean underlined =
        titles + 1 < sample.size()
            && options.notData().labelRows() != NotData.Treatment.KEEP
            && TitleRows.underlines(header.fields(), sample.get(titles + 1).fields());
    if (underlined) {
      context.remarks().note(TitleRows.UNDERLINED);
    }
    List<TextRow> data = sample.subList(titles + (underlined ? 2 : 1), sample.size());
    int left =
        Math.min(
            indent(header),
            data.stream().mapToInt(SheetTable::indent).min().orElse(Integer.MAX_VALUE));
    return table(
        TitleRows.named(header.fields().subList(left, header.fields().size())),
        left,
        data,
        header.fields().subList(left, header.fields().size()),
        context);
  }

  private RecordReader table(
      List<String> names, int left, List<TextRow> first, List<String> header, Context context)
      throws IOException {
    TableShape shape =
        new TableShape(
            TitleRows.Candidate.of(
                first.stream().map(row -> fit(row, left, names.size())).toList()));
    TextRows data =
        new Footer(options.notData(), ",", context.remarks())
            .above(rows.after(first))
            .map(row -> fit(row, left, names.size()));
    return new StrayRows(
            header.isEmpty() ? names : header,
            !header.isEmpty(),
            shape,
            options.notData(),
            context.remarks())
        .among(data)
        .asRecords(names, null, true);
  }

  private static TextRow fit(TextRow row, int left, int width) {
    boolean outside = indent(row) < left || row.fields().size() > left + width;
    return new TextRow(
        row.line(),
        padded(row.fields(), Math.min(left, indent(row)), left + width),
        outside ? OUTSIDE : row.problem(),
        row.sums());
  }

  /** The sample as a file would have it: without the margin, and each row as wide as the widest. */
  private List<TitleRows.Candidate> candidates(int margin) {
    int width = sample.stream().mapToInt(row -> row.fields().size()).max().orElse(0);
    return IntStream.range(0, sample.size())
        .mapToObj(
            index -> {
              TextRow row = sample.get(index);
              return new TitleRows.Candidate(
                  padded(row.fields(), Math.min(margin, indent(row)), width),
                  index > 0 && sample.get(index - 1).line() < row.line() - 1);
            })
        .toList();
  }

  private static List<String> padded(List<String> fields, int from, int leastEnd) {
    return IntStream.range(from, Math.max(leastEnd, fields.size()))
        .mapToObj(index -> index < fields.size() ? fields.get(index) : "")
        .toList();
  }

  private static int indent(TextRow row) {
    return (int) row.fields().stream().takeWhile(String::isBlank).count();
  }
}
