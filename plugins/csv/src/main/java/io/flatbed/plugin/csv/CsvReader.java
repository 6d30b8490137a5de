package io.flatbed.plugin.csv;

import io.flatbed.api.Layout;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.csv.rows.TotalsRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns framed records into columns. On the fast path these are views of the framer's buffer. */
final class CsvReader implements RecordReader {
  /** Bounds the memory that padding short rows of a wide file can take. */
  private static final int MOST_CELLS = 1 << 18;

  private final DataFrames data;
  private final Head head;
  private final Layout layout;
  private final CsvSource options;
  private final Schema schema;
  private final RowShape shape;
  private final Fields fields;
  private final int width;

  CsvReader(DataFrames data, Head head, Layout layout, CsvSource options) {
    this.layout = layout;
    this.data = data;
    this.head = head;
    this.options = options;
    schema = Schema.ofText(head.names());
    shape = new RowShape(head, options);
    fields = new Fields(head.dialect());
    width = head.names().size();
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
    DataFrames.Slice slice = data.next(Math.max(1, MOST_CELLS / width));
    if (slice == null) {
      return null;
    }
    Frames frames = slice.frames();
    int[] records = slice.records();
    long[] lines = new long[records.length];
    int[] raw = new int[2 * records.length];
    List<Records.Unreadable> unreadable = new ArrayList<>();
    boolean even = true;
    for (int row = 0; row < records.length; row++) {
      int record = records[row];
      lines[row] = frames.line(record);
      raw[2 * row] = frames.start(record);
      raw[2 * row + 1] = frames.start(record + 1);
      even &=
          frames.width(record) == head.width()
              && frames.firstField(record) == frames.firstField(records[0]) + row * head.width();
      Problem fault = shape.fault(frames, record);
      if (slice.endsTheFile() && row == records.length - 1 && options.skipFooter() == null) {
        fault = TotalsRow.problem(fields.of(frames, record)).orElse(fault);
      }
      if (fault != null) {
        unreadable.add(new Records.Unreadable(row, fields.of(frames, record), fault));
      }
    }
    List<Cells> columns =
        head.dialect().hasFastPath() ? views(frames, records, even) : copies(frames, records);
    return new Records(
        columns, lines, unreadable, new Cells(frames.bytes, raw, 0, 2, records.length));
  }

  private List<Cells> views(Frames frames, int[] records, boolean even) {
    int[] bounds = even ? frames.bounds : evenBounds(frames, records);
    int first = even ? 2 * frames.firstField(records[0]) : 0;
    int stride = 2 * (even ? head.width() : width);
    List<Cells> columns = new ArrayList<>(width);
    for (int column = 0; column < width; column++) {
      columns.add(new Cells(frames.bytes, bounds, first + 2 * column, stride, records.length));
    }
    columnsWithDoubledQuotes(frames, records).stream()
        .forEach(
            column -> columns.set(column, undoubled(columns.get(column), frames, records, column)));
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

  private BitSet columnsWithDoubledQuotes(Frames frames, int[] records) {
    BitSet columns = new BitSet();
    int field = frames.doubled.nextSetBit(0);
    for (int row = 0; row < records.length && field >= 0; row++) {
      int first = frames.firstField(records[row]);
      for (;
          field >= 0 && field < frames.firstField(records[row] + 1);
          field = frames.doubled.nextSetBit(field + 1)) {
        if (field >= first && field - first < width) {
          columns.set(field - first);
        }
      }
    }
    return columns;
  }

  private Cells undoubled(Cells cells, Frames frames, int[] records, int column) {
    CellsBuilder copy = new CellsBuilder(records.length, frames.bytes.length / width);
    for (int row = 0; row < records.length; row++) {
      int field = frames.firstField(records[row]) + column;
      if (!cells.isNull(row) && frames.doubled.get(field)) {
        copy.add(fields.value(frames, field));
      } else {
        copy.add(cells, row);
      }
    }
    return copy.build();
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
