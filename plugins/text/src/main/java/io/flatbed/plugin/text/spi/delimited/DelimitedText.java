package io.flatbed.plugin.text.spi.delimited;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.Layout;
import io.flatbed.api.Option;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Source;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.Control;
import io.flatbed.plugin.text.spi.rows.Footer;
import io.flatbed.plugin.text.spi.rows.NotData;
import io.flatbed.plugin.text.spi.rows.RecordType;
import io.flatbed.plugin.text.spi.rows.RecordTypes;
import io.flatbed.plugin.text.spi.rows.RowPattern;
import io.flatbed.plugin.text.spi.rows.ShortRows;
import io.flatbed.plugin.text.spi.rows.StrayRows;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TitleRows;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read delimited text: the options of the source {@code csv}, and of any that reads such
 * text from elsewhere.
 */
public record DelimitedText(
    @Option("What stands between fields. By default a comma, semicolon, tab or pipe is found.")
        @Nullable Delimiter delimiter,
    @Option(value = "The character around a field, or \"\" for none.", byDefault = "\"") Mark quote,
    @Option("The character that takes the meaning from the next one, such as a backslash.")
        @Nullable Mark escape,
    @Option("The character with which a comment row starts.") @Nullable Mark comment,
    @Option(value = "The encoding, unless a byte order mark gives it.", byDefault = "UTF-8")
        Charset encoding,
    @Option("How many lines stand above the header. By default, sure title rows are passed over.")
        @Nullable Integer skip,
    @Option(form = Option.Form.FLAT) NotData notData,
    @Option(value = "For a file with no header: false, or the columns' names.", byDefault = "true")
        List<String> header,
    @Option(
            value = "Whether a row with too few fields is bad, or filled with nulls.",
            byDefault = "reject")
        ShortRows shortRows,
    @Option("Whether line breaks in quotes are always data, even where the lines look like rows.")
        boolean multiline,
    @Option("For a file of several record types: each by how its records start.")
        Map<String, CsvRecordType> records,
    @Option("With records: a pattern for whole records that only pad a block.")
        @Nullable RowPattern filler,
    @Option(
            value =
                "For a field of a header or trailer, such as T.count, the total that it must"
                    + " equal.",
            fills = {RecordTypes.COUNT, RecordTypes.RECORDS, RecordTypes.SUM})
        Map<String, Control> control)
    implements Source {

  public DelimitedText {
    if (skip != null && skip < 0) {
      throw new IllegalArgumentException("skip cannot be negative");
    }
    if (header.isEmpty()) {
      throw new IllegalArgumentException("header is true, false or a list of names");
    }
    if (delimiter != null && !quote.text().isEmpty() && delimiter.text().contains(quote.text())) {
      throw new IllegalArgumentException("the delimiter cannot hold the quote");
    }
    if (!records.isEmpty() || !control.isEmpty() || filler != null) {
      recordTypes(records, control, filler);
    }
    // A doubled quote is always understood.
    escape = escape != null && escape.equals(quote) ? null : escape;
  }

  /** The source as a pipeline has it that gives no more than this. */
  public static DelimitedText withDefaults(@Nullable Delimiter delimiter, Charset encoding) {
    return new DelimitedText(
        delimiter,
        new Mark("\""),
        null,
        null,
        encoding,
        null,
        new NotData(null, null, NotData.Treatment.REJECT, NotData.Treatment.REJECT),
        List.of("true"),
        ShortRows.REJECT,
        false,
        Map.of(),
        null,
        Map.of());
  }

  @Override
  public RecordReader open(Input input, Context context) throws IOException {
    return open(input, context, Set.of());
  }

  /** Reads a copy whose records have lost their own line ends, which were among these. */
  public RecordReader open(Input input, Context context, Set<String> recordEnds)
      throws IOException {
    Head head = new HeadFinder(this, context.limits()).find(input);
    head.notes().forEach(context.remarks()::note);
    head.titles().forEach(context::countAsContent);
    String found = head.dialect().delimiter();
    StrayQuotes quotes = new StrayQuotes(head, recordEnds);
    Screening screening = records.isEmpty() ? screening(head, hasHeader(), quotes, context) : null;
    DataFrames data =
        new DataFrames(
            framing(input, head, screening, context),
            head.lastLine(),
            new Fields(head.dialect()),
            new Footer(notData, found, context.remarks()));
    if (screening == null) {
      return recordTypes(records, control, filler)
          .read(
              new FramedRows(data, head.dialect()),
              (row, type) ->
                  fit(
                      !multiline && quotes.joinRows(row.fields(), records.keySet())
                          ? row.with(StrayQuotes.PROBLEM)
                          : row,
                      type),
              found,
              context);
    }

    return new CsvReader(data, head, layout(input, head), screening);
  }

  /** As {@link Source.Ranged#open}. */
  public Optional<Ranged.RangeReader> open(Input input, Ranged.Range range, Context context)
      throws IOException {
    Optional<Input.Ranges> text = records.isEmpty() ? input.ranges(encoding) : Optional.empty();
    if (text.isEmpty()) {
      return Optional.empty();
    }
    Head head = new HeadFinder(this, context.limits()).find(input);
    boolean isFirst = range.from() == 0;
    Screening screening =
        screening(head, isFirst && hasHeader(), new StrayQuotes(head, Set.of()), context);
    RangeFramer framer =
        new RangeFramer(
            text.get(),
            framers(head, screening, context),
            isFirst ? head.linesSkipped() : 0,
            Framer.USUAL_BUFFER,
            context.threads());
    return Optional.of(
        new CsvRange(
                framer,
                range,
                head,
                layout(input, head),
                screening,
                new Footer(notData, head.dialect().delimiter(), context.remarks()))
            .runUp(CsvReader.mostRecords(head)));
  }

  private Layout layout(Input input, Head head) throws IOException {
    Optional<Charset> marked = input.markedEncoding();
    return new Layout(
        head.dialect().delimiter(), head.header(), marked.orElse(encoding), marked.isPresent());
  }

  private Screening screening(Head head, boolean underHeader, StrayQuotes quotes, Context context) {
    return new Screening(
        head,
        new RowShape(head, this, quotes),
        new StrayRows(head.headerFields(), underHeader, head.shape(), notData, context.remarks()));
  }

  private static RangeFramer.Framers framers(
      Head head, @Nullable Screening screening, Context context) {
    return (text, lines, bufferSize) -> {
      Framer framer = new Framer(text, head.dialect(), lines, context.limits(), bufferSize);
      if (screening != null) {
        framer.markFor(screening);
      }
      return framer;
    };
  }

  private Framing framing(Input input, Head head, @Nullable Screening screening, Context context)
      throws IOException {
    RangeFramer.Framers framers = framers(head, screening, context);
    Optional<Input.Ranges> ranges =
        input.ranges(encoding).filter(text -> text.size() > 4L * Framer.USUAL_BUFFER);
    return ranges.isPresent()
        ? new RangeFramer(
            ranges.get(), framers, head.linesSkipped(), Framer.USUAL_BUFFER, context.threads())
        : framers.of(input.openText(encoding), head.linesSkipped(), Framer.USUAL_BUFFER);
  }

  private static RecordTypes recordTypes(
      Map<String, CsvRecordType> records,
      Map<String, Control> control,
      @Nullable RowPattern filler) {
    return new RecordTypes(
        records.entrySet().stream().map(type -> type.getValue().named(type.getKey())).toList(),
        control,
        filler);
  }

  /** Spreadsheets fill each record out with separators to the width of the widest. */
  private TextRow fit(TextRow row, RecordType type) {
    int width = type.fields().size();
    boolean fits =
        TitleRows.usedWidth(row.fields()) <= width
            && (row.fields().size() >= width || shortRows == ShortRows.PAD);
    if (row.problem() != null || !fits) {
      return row.with(
          requireNonNullElse(
              row.problem(),
              Problem.of(
                  row.fields().size() < width ? "too-few-fields" : "too-many-fields",
                  "has %d fields, but its type has %d; correct it"
                      .formatted(row.fields().size(), width))));
    }
    return new TextRow(
        row.line(),
        Stream.concat(row.fields().stream(), Stream.generate(() -> "")).limit(width).toList(),
        null);
  }

  /** Whether the file's first row names its columns. */
  boolean hasHeader() {
    return header.equals(List.of("true"));
  }

  /** The names that the pipeline gives to a file with no header; empty if it gives none. */
  List<String> givenNames() {
    return hasHeader() || header.equals(List.of("false")) ? List.of() : header;
  }

  CsvDialect dialect(String fieldDelimiter) {
    return new CsvDialect(
        fieldDelimiter,
        quote.text(),
        escape == null ? "" : escape.text(),
        comment == null ? "" : comment.text());
  }

  @Override
  public Optional<Set<String>> defines() {
    return Optional.of(
        records.isEmpty() ? Set.of() : recordTypes(records, control, filler).defines());
  }
}
