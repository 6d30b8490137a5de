package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.Scope;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a stream of UTF-8, a buffer at a time. A buffer is never reused, so the
 * frames may be kept. A record with a broken quote is cut off at the end of its first line, and
 * harms no other.
 */
final class Framer implements Framing {
  /** Each batch has a cost of its own, and this holds nearly a full one of usual rows. */
  static final int USUAL_BUFFER = 448 * 1024;

  private static final int FIRST_BUFFER = 16 * 1024;
  private static final int TEXT_PER_SPARE_BYTE = 32;
  private static final byte DOS_END_OF_FILE = 0x1A;

  /** How many times over broken quotes may make it read the input, before it gives up. */
  private static final int MOST_REREADINGS = 8;

  /**
   * A range is a little longer than its nominal size, and a record seldom reaches far beyond it.
   */
  private static final int SLACK = 4 * 1024;

  private InputStream in;
  private final RecordScanner scanner;
  private final boolean hasFastPath;
  private final QuoteUnescaper unescaper;
  private final byte comment;
  private final long linesToSkip;
  private final Limits limits;
  private final int longestRecord;
  private final int bufferSize;

  private byte[] buffer = {};
  private int position;
  private int limit;
  private boolean isLast;
  private boolean afterGap;
  private @Nullable Screening screening;
  private long line = 1;

  /** The text after the range, until that is opened. */
  private Scope.@Nullable Factory<InputStream> rest;

  /** Where the range ends, counted from the buffer's start, once that is known. */
  private long rangeEnd = Long.MAX_VALUE;

  private long bytesToSkip;

  private long bytesRead;
  private long bytesReread;
  private int expectedFields = 256;
  private int expectedRecords = 64;

  Framer(InputStream in, CsvDialect dialect, long linesToSkip, Limits limits) {
    this(in, dialect, linesToSkip, limits, USUAL_BUFFER);
  }

  Framer(InputStream in, CsvDialect dialect, long linesToSkip, Limits limits, int bufferSize) {
    this.in = in;
    this.scanner = new RecordScanner(dialect);
    this.hasFastPath = dialect.hasFastPath();
    this.unescaper = new QuoteUnescaper(RecordScanner.byteOf(dialect.quote()));
    this.comment = RecordScanner.byteOf(dialect.comment());
    this.linesToSkip = linesToSkip;
    this.limits = limits;
    this.longestRecord = (int) limits.recordSize().bytes();
    this.bufferSize = bufferSize;
  }

  /** Has each record marked if it is doubtful, while its bytes are still in the cache. */
  void markFor(Screening later) {
    screening = later;
  }

  /** Starts at a record in the midst of the text. */
  void startAt(Seam seam, long firstLine) {
    bytesToSkip = seam.overlap();
    afterGap = seam.afterGap();
    line = firstLine;
  }

  /**
   * Takes its stream for a range, and frames only the records that start in that. The last may go
   * on in the rest.
   */
  void endBefore(Scope.Factory<InputStream> text) {
    rest = text;
  }

  /** Sizes its first frames like some others. */
  void expect(Frames like) {
    expectedRecords = like.count + like.count / 8 + 16;
    expectedFields = like.fields + like.fields / 8 + 16;
  }

  /** At the end of a range: where the next starts. */
  Seam seam() {
    return new Seam(bytesToSkip + position - Math.min(rangeEnd, limit), afterGap);
  }

  /** The line on which the next record starts. */
  long line() {
    return line;
  }

  /** Whether broken quotes have made it read more twice than once. */
  boolean hasStruggled() {
    return bytesReread > USUAL_BUFFER;
  }

  @Override
  public @Nullable Frames next() throws IOException {
    while (position < rangeEnd) {
      if (position >= limit && !isLast) {
        refill();
        continue;
      }
      Frames frames =
          new Frames(buffer, position, expectedRecords, expectedFields, limits.columns());
      frames.startsAfterGap = afterGap;
      boolean whole = fill(frames);
      if (frames.count > 0) {
        afterGap = frames.isAfterGap(frames.count);
        expect(frames);
        if (hasFastPath) {
          unescaper.undouble(frames);
        }
        // A short rest joins the next buffer. Alone it would be a small batch, and a poor guess at
        // the next.
        if (!whole
            || (!isLast
                && rangeEnd == Long.MAX_VALUE
                && limit - position < position - frames.start(0))) {
          refill();
        }
        return frames;
      } else if (isLast && position >= limit) {
        return null;
      }
      refill();
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Frames as many records as fit, and tells whether the buffer cut none short. */
  private boolean fill(Frames frames) {
    int end = (int) Math.min(limit, rangeEnd);
    while (position < end && frames.count < Frames.MOST_RECORDS) {
      if (!frame(frames)) {
        return false;
      }
      int record = frames.count - 1;
      if (screening != null
          && frames.kind(record) != Frames.Kind.PASSED_OVER
          && screening.doubts(frames, record, line - frames.line(record) > 1)) {
        frames.doubtful.set(record);
      }
    }
    return true;
  }

  /** Frames one record, unless the buffer ends before it does. */
  private boolean frame(Frames frames) {
    if (line <= linesToSkip || buffer[position] == comment) {
      return frameLine(frames, Frames.Kind.PASSED_OVER);
    }
    int end = scanner.scan(position, frames);
    if (frames.openFields() > limits.columns() && scanner.lineBreaks() == 0) {
      throw new RejectedException(
          "too-many-columns",
          "line %d has more than %d fields; check the file's line ends"
              .formatted(line, limits.columns()),
          "or raise limits.columns");
    }
    boolean tooLong = (end >= 0 ? end : limit) - position > longestRecord;
    if (end == RecordScanner.BROKEN || (tooLong && scanner.lineBreaks() > 0)) {
      frames.dropOpenFields();
      bytesReread +=
          (end == RecordScanner.BROKEN ? scanner.reach() : end >= 0 ? end : limit) - position;
      if (bytesReread > MOST_REREADINGS * (bytesRead + longestRecord)) {
        throw new RejectedException(
            "broken-quote",
            "quotes fail to close all through the file, up to line "
                + line
                + "; double each quote inside a quoted field",
            "or check the source's quote and escape");
      }
      return frameLine(frames, Frames.Kind.BROKEN);
    }
    if (tooLong || frames.openFields() > limits.columns()) {
      throw recordTooLong();
    }
    if (end < 0 || !isSurelyLineEnd(end)) {
      frames.dropOpenFields();
      return false;
    }
    add(frames, isBlank(frames) ? Frames.Kind.PASSED_OVER : Frames.Kind.DATA, end);
    if (scanner.lineBreaks() > 0) {
      frames.joined.set(frames.count - 1);
      line += scanner.lineBreaks();
    }
    return true;
  }

  private boolean frameLine(Frames frames, Frames.Kind kind) {
    int end = position;
    while (buffer[end] != '\n' && buffer[end] != '\r') {
      end++;
    }
    if (end - position > longestRecord) {
      throw recordTooLong();
    }
    if (isSurelyLineEnd(end)) {
      add(frames, kind, end);
      return true;
    }
    return false;
  }

  /** The line feed at the limit is ours, and a carriage return before it may be half a line end. */
  private boolean isSurelyLineEnd(int at) {
    return isLast || at + (buffer[at] == '\r' ? 1 : 0) < limit;
  }

  private void add(Frames frames, Frames.Kind kind, int end) {
    position = Math.min(limit, end + (buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1));
    frames.addRecord(kind, line++, end, position);
  }

  private static boolean isBlank(Frames frames) {
    for (int field = frames.fields - frames.openFields(); field < frames.fields; field++) {
      if (!frames.isBlank(field) || frames.quoted.get(field)) {
        return false;
      }
    }
    return true;
  }

  private RejectedException recordTooLong() {
    return new RejectedException(
        "record-too-long",
        "the record on line %d is longer than %s or %d fields; check the file's line ends"
            .formatted(line, limits.recordSize(), limits.columns()),
        "or raise limits.record-size or limits.columns");
  }

  private void refill() throws IOException {
    int kept = limit - position;
    boolean isPastRange = rangeEnd < Long.MAX_VALUE;
    if (isPastRange && rest != null) {
      in.close();
      in = rest.make();
      rest = null;
    }
    int usual =
        isPastRange
            ? Math.min(SLACK, bufferSize)
            : rest != null
                ? bufferSize + SLACK
                : bytesRead == 0 ? Math.min(FIRST_BUFFER, bufferSize) : bufferSize;
    int wanted = Math.max(usual, kept);
    int text = kept + wanted + StructuralIndex.ROOM;
    byte[] next = new byte[text + text / TEXT_PER_SPARE_BYTE];
    System.arraycopy(buffer, position, next, 0, kept);
    int read = in.readNBytes(next, kept, wanted);
    bytesRead += read;
    buffer = next;
    unescaper.use(next, text);
    limit = kept + read;
    rangeEnd = isPastRange ? rangeEnd - position : read < wanted && rest != null ? limit : rangeEnd;
    position = (int) Math.min(bytesToSkip, limit);
    bytesToSkip -= position;
    isLast = read < wanted && rest == null;
    while (isLast && limit > 0 && buffer[limit - 1] == DOS_END_OF_FILE) {
      limit--;
    }
    buffer[limit] = '\n';
    scanner.use(buffer, limit, isLast);
  }
}
