package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.plugin.text.spi.rows.Footer;
import io.flatbed.plugin.text.spi.rows.TextRow;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of a file that are data: below the header, not blank, and above the footer. */
final class DataFrames implements Slices {
  /** Some records of a buffer, and whether the last of them is the last above the footer. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to box.
  record Slice(Frames frames, int[] records, boolean endsTheFile) {}

  private static final int[] ALL = IntStream.range(0, Frames.MOST_RECORDS).toArray();

  private final Framing framer;
  private final long headerLine;
  private final Fields fields;
  private final @Nullable Footer footer;
  private final Deque<Slice> ahead = new ArrayDeque<>();
  private long recordsAhead;
  private long recordsRead;
  private long firstCounted = -1;

  /** The last records ahead, which are the footer if the file ends with them. */
  private List<TextRow> held = List.of();

  private boolean ended;

  DataFrames(Framing framer, long headerLine, Fields fields, @Nullable Footer footer) {
    this.framer = framer;
    this.headerLine = headerLine;
    this.fields = fields;
    this.footer = footer;
  }

  /**
   * Leaves the ranges before one out of the count that a footer is held against, and takes a number
   * for them.
   */
  void countFrom(long range, long recordsBefore) {
    firstCounted = range;
    recordsRead = recordsBefore;
  }

  /** Whether it has read ahead to the end of the file. */
  boolean hasEnded() {
    return ended;
  }

  @Override
  public @Nullable Slice next(int most) throws IOException {
    // It reads ahead until it knows that the first slice holds neither the footer nor the last row.
    while (!ended
        && (ahead.isEmpty() || recordsAhead - ahead.element().records().length <= held.size())) {
      readAhead();
    }
    if (recordsAhead <= held.size()) {
      return null;
    }
    Slice first = ahead.remove();
    int[] records = first.records();
    int taken = (int) Math.min(Math.min(records.length, most), recordsAhead - held.size());
    if (taken < records.length) {
      ahead.addFirst(
          new Slice(first.frames(), Arrays.copyOfRange(records, taken, records.length), false));
    }
    recordsAhead -= taken;

    return new Slice(
        first.frames(),
        taken == records.length ? records : Arrays.copyOf(records, taken),
        ended && recordsAhead == held.size());
  }

  private void readAhead() throws IOException {
    Frames frames = framer.next();
    if (frames == null) {
      ended = true;
      if (footer != null) {
        footer.leaveOut(held, recordsRead - held.size());
      }
      return;
    }
    int[] records = dataIn(frames);
    if (records.length > 0) {
      ahead.add(new Slice(frames, records, false));
      recordsAhead += records.length;
      recordsRead += frames.range < firstCounted ? 0 : records.length;
      int last = records[records.length - 1];
      boolean several = frames.width(last) > 1 && !frames.isBlank(frames.firstField(last + 1) - 1);
      held =
          footer == null || (several && footer.isOnlyClosingWords())
              ? List.of()
              : lastRowsOf(footer);
    }
  }

  private List<TextRow> lastRowsOf(Footer wanted) {
    Deque<TextRow> rows = new ArrayDeque<>();
    for (Iterator<Slice> slices = ahead.descendingIterator(); slices.hasNext(); ) {
      Slice slice = slices.next();
      for (int index = slice.records().length - 1; index >= 0; index--) {
        int record = slice.records()[index];
        TextRow row =
            new TextRow(slice.frames().line(record), fields.of(slice.frames(), record), null);
        if (rows.size() >= wanted.fixedRows()
            && !wanted.mayHold(row, rows.size() - wanted.fixedRows())) {
          return List.copyOf(rows);
        }
        rows.addFirst(row);
      }
    }
    return List.copyOf(rows);
  }

  private int[] dataIn(Frames frames) {
    if (frames.passedOver == 0 && frames.line(0) > headerLine) {
      return Arrays.copyOf(ALL, frames.count);
    }
    int[] records = new int[frames.count];
    int count = 0;
    for (int record = 0; record < frames.count; record++) {
      if (frames.kind(record) != Frames.Kind.PASSED_OVER && frames.line(record) > headerLine) {
        records[count++] = record;
      }
    }
    return Arrays.copyOf(records, count);
  }

  @Override
  public void close() throws IOException {
    framer.close();
  }
}
