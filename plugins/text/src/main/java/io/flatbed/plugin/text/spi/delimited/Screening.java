package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.data.Records;
import io.flatbed.api.problem.Problem;
import io.flatbed.plugin.text.spi.rows.FirstValues;
import io.flatbed.plugin.text.spi.rows.StrayRows;
import io.flatbed.plugin.text.spi.rows.TextRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sorts the framed records of one reading into rows, bad rows and those that are left out. */
final class Screening {
  /**
   * The records that are not left out, and those of them that are bad.
   *
   * @param even whether their fields lie in rows of one width with no gap
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to box.
  record Screened(int[] records, List<Records.Unreadable> unreadable, boolean even) {}

  private final Head head;
  private final RowShape shape;
  private final StrayRows strays;
  private final FirstValues doubted;
  private final Fields fields;
  private final boolean heedsGaps;
  private DataFrames.@Nullable Slice before;
  private long rowsBefore;

  Screening(Head head, RowShape shape, StrayRows strays) {
    this.head = head;
    this.shape = shape;
    this.strays = strays;
    doubted = strays.doubted();
    heedsGaps = strays.heedsGaps();
    fields = new Fields(head.dialect());
  }

  /** As {@link StrayRows#state}. */
  Optional<String> state() {
    return strays.state();
  }

  Screened screen(DataFrames.Slice slice) {
    Frames frames = slice.frames();
    int[] records = slice.records();
    int last = records[records.length - 1];
    boolean plain =
        !strays.isWatching()
            && !slice.endsTheFile()
            && nextDoubtful(frames, records, 0, records.length) == records.length;
    Screened screened =
        plain
            ? new Screened(records, List.of(), last - records[0] + 1 == records.length)
            : lookCloser(slice);
    before = slice;
    rowsBefore += records.length;
    return screened;
  }

  private Screened lookCloser(DataFrames.Slice slice) {
    Frames frames = slice.frames();
    int[] records = slice.records();
    int[] kept = new int[records.length];
    int count = 0;
    List<Records.Unreadable> unreadable = new ArrayList<>();
    int closing = startOfClosingRows(slice);
    for (int row = 0; row < records.length; row++) {
      int next = strays.isWatching() ? row : nextDoubtful(frames, records, row, closing);
      System.arraycopy(records, row, kept, count, next - row);
      count += next - row;
      row = next;
      TextRow judged = row < records.length ? judge(slice, row, row >= closing) : null;
      if (judged != null) {
        if (judged.problem() != null) {
          unreadable.add(new Records.Unreadable(count, judged.fields(), judged.problem()));
        }
        kept[count++] = records[row];
      }
    }

    if (slice.endsTheFile()) {
      strays.finish();
    }
    int[] left = Arrays.copyOf(kept, count);
    return new Screened(left, unreadable, count > 0 && shape.isEven(frames, left));
  }

  /** Where the file's last row starts, or the short rows with which it ends. */
  private int startOfClosingRows(DataFrames.Slice slice) {
    int[] records = slice.records();
    int start = records.length;
    while (slice.endsTheFile()
        && start > 0
        && slice.frames().width(records[start - 1]) < head.names().size()) {
      start--;
    }
    return slice.endsTheFile() ? Math.min(start, records.length - 1) : start;
  }

  /** Whether a record of data that has just been framed needs a closer look. */
  boolean doubts(Frames frames, int record, boolean joined) {
    return !shape.hasUsualWidth(frames, record)
        || hasDoubtedValue(frames, record)
        || (heedsGaps && frames.isAfterGap(record))
        || (joined && shape.mayJoinRows(frames, record));
  }

  private static int nextDoubtful(Frames frames, int[] records, int from, int to) {
    int record = frames.doubtful.nextSetBit(records[from]);
    int row = record < 0 ? to : Arrays.binarySearch(records, from, records.length, record);
    return Math.max(from, Math.min(to, row < 0 ? -row - 1 : row));
  }

  private boolean hasDoubtedValue(Frames frames, int record) {
    byte[] bytes = frames.values;
    for (int field = frames.firstField(record); field < frames.firstField(record + 1); field++) {
      int from = frames.bounds[2 * field];
      int to = frames.bounds[2 * field + 1];
      while (from < to && bytes[from] == ' ') {
        from++;
      }
      while (from < to && bytes[to - 1] == ' ') {
        to--;
      }
      if (from < to) { // Only one more is looked at, for a subtotal within a group.
        return doubted.has(bytes, from, to)
            || (field + 1 < frames.firstField(record + 1)
                && FirstValues.endsInTotal(
                    bytes, frames.bounds[2 * field + 2], frames.bounds[2 * field + 3]));
      }
    }
    return false;
  }

  private @Nullable TextRow judge(DataFrames.Slice slice, int row, boolean closing) {
    Frames frames = slice.frames();
    int[] records = slice.records();
    int record = records[row];
    Problem unread = shape.quoteFault(frames, record);
    Problem fault = unread != null ? unread : shape.widthFault(frames, record, closing);
    boolean last = slice.endsTheFile() && row == records.length - 1;
    if (fault == null
        && !last
        && !strays.isWatching()
        && !(heedsGaps && frames.isAfterGap(record))
        && !hasDoubtedValue(frames, record)) {
      // Only the fields of a bad row are looked at.
      return new TextRow(frames.line(record), List.of(), null);
    }
    TextRow read = new TextRow(frames.line(record), fields.of(frames, record), fault);
    return unread != null
        ? read
        : strays.judge(
            read,
            new StrayRows.Place(
                frames.isAfterGap(record), last, distance -> valuesOf(slice, row - distance)));
  }

  /** The values of a row, which may be of the slice before. */
  private @Nullable List<String> valuesOf(DataFrames.Slice slice, int row) {
    if (row >= 0) {
      return fields.of(slice.frames(), slice.records()[row]);
    }
    if (before == null || rowsBefore + row < 0) {
      return List.of();
    }
    int earlier = before.records().length + row;
    return earlier < 0 ? null : fields.of(before.frames(), before.records()[earlier]);
  }
}
