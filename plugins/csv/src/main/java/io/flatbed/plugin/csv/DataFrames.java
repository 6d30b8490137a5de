package io.flatbed.plugin.csv;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The records of a file that are data: below the header, not blank, and above the footer. */
final class DataFrames implements Closeable {
  /** Some records of a buffer, and whether the last of them is the file's last. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to box.
  record Slice(Frames frames, int[] records, boolean endsTheFile) {}

  private final Framer framer;
  private final long headerLine;
  private final int footerRows;
  private final Deque<Slice> ahead = new ArrayDeque<>();
  private long recordsAhead;
  private boolean ended;

  DataFrames(Framer framer, long headerLine, int footerRows) {
    this.framer = framer;
    this.headerLine = headerLine;
    this.footerRows = footerRows;
  }

  /** The next records, at most so many; null at the end. */
  @Nullable Slice next(int most) throws IOException {
    // It reads ahead until it knows that the first slice holds neither the footer nor the last row.
    while (!ended
        && (ahead.isEmpty() || recordsAhead - ahead.element().records().length <= footerRows)) {
      readAhead();
    }
    if (recordsAhead <= footerRows) {
      return null;
    }
    Slice first = ahead.remove();
    int[] records = first.records();
    int taken = (int) Math.min(Math.min(records.length, most), recordsAhead - footerRows);
    if (taken < records.length) {
      ahead.addFirst(
          new Slice(first.frames(), Arrays.copyOfRange(records, taken, records.length), false));
    }
    recordsAhead -= taken;
    return new Slice(
        first.frames(), Arrays.copyOf(records, taken), ended && recordsAhead == footerRows);
  }

  private void readAhead() throws IOException {
    Frames frames = framer.next();
    if (frames == null) {
      ended = true;
      return;
    }
    int[] records = dataIn(frames);
    if (records.length > 0) {
      ahead.add(new Slice(frames, records, false));
      recordsAhead += records.length;
    }
  }

  private int[] dataIn(Frames frames) {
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
