package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.Layout;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns framed records into columns. On the fast path these are views of the framer's buffer. */
final class CsvReader implements RecordReader {
  /** Bounds the memory that padding short rows of a wide file can take. */
  private static final int MOST_CELLS = 1 << 18;

  private final Slices data;
  private final Head head;
  private final Layout layout;

  private final Schema schema;

  private final Screening screening;
  private final Fields fields;
  private final int width;

  CsvReader(Slices data, Head head, Layout layout, Screening screening) {
    this.layout = layout;
    this.data = data;
    this.head = head;

    schema = Schema.ofText(head.names());

    this.screening = screening;
    fields = new Fields(head.dialect());
    width = head.names().size();
  }

  static int mostRecords(Head head) {
    return Math.max(1, MOST_CELLS / head.names().size());
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Optional<Layout> layout() {
    return Optional.of(layout);
  }

  @Override
  public @Nullable Records next() throws IOException {
    for (DataFrames.Slice slice; (slice = data.next(mostRecords(head))) != null; ) {
      Screening.Screened screened = screening.screen(slice);
      if (screened.records().length > 0) {
        return records(slice.frames(), screened);
      }
    }
    return null;
  }

  private Records records(Frames frames, Screening.Screened screened) {
    int[] records = screened.records();

    List<Cells> columns =
        head.dialect().hasFastPath()
            ? views(frames, records, screened.even())
            : copies(frames, records);
    int first = records[0];
    if (records[records.length - 1] - first + 1 == records.length) {
      return new Records(
          columns,
          frames.lines(first, records.length),
          screened.unreadable(),
          frames.raw(first, records.length));
    }
    long[] lines = new long[records.length];
    Arrays.setAll(lines, row -> frames.line(records[row]));
    return new Records(
        columns, lines, screened.unreadable(), frames.raw(0, frames.count).select(records));
  }

  private List<Cells> views(Frames frames, int[] records, boolean even) {
    int[] bounds = even ? frames.bounds : evenBounds(frames, records);
    int first = even ? 2 * frames.firstField(records[0]) : 0;
    int stride = 2 * (even ? head.width() : width);
    List<Cells> columns = new ArrayList<>(width);
    for (int column = 0; column < width; column++) {
      columns.add(new Cells(frames.values, bounds, first + 2 * column, stride, records.length));
    }
    return columns;
  }

  private int[] evenBounds(Frames frames, int[] records) {
    int[] bounds = new int[2 * width * records.length];
    for (int row = 0; row < records.length; row++) {
      int present = Math.min(width, frames.width(records[row]));
      System.arraycopy(
          frames.bounds, 2 * frames.firstField(records[row]), bounds, 2 * width * row, 2 * present);
    }
    return bounds;
  }

  private List<Cells> copies(Frames frames, int[] records) {
    List<List<String>> rows = fields.of(frames, records);
    for (int row = 0; row < records.length; row++) {
      if (frames.kind(records[row]) == Frames.Kind.DATA
          && rows.get(row).size() != frames.width(records[row])) {
        throw new RejectedException(
            "broken-quote",
            "the escapes on line "
                + frames.line(records[row])
                + " can be read in two ways; quote the value");
      }
    }
    return IntStream.range(0, width)
        .mapToObj(
            column -> {
              CellsBuilder cells = new CellsBuilder(rows.size(), frames.bytes.length / width);
              rows.forEach(
                  row ->
                      cells.add(
                          column < row.size() && !row.get(column).isEmpty()
                              ? row.get(column)
                              : null));
              return cells.build();
            })
        .toList();
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
