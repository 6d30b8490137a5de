package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Cells;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A run of records as the {@link Framer} marked them out in a buffer. It is filled once, and
 * afterwards only read.
 */
final class Frames {
  /** What a record is. */
  enum Kind {
    DATA,
    /** Blank, a comment, or skipped. */
    PASSED_OVER,
    /** One line, on which a quote opens that does not close properly. */
    BROKEN
  }

  static final int MOST_RECORDS = 8192;

  /**
   * Records keep their kind as a byte, since storing a reference costs the collector's bookkeeping.
   */
  private static final Kind[] KINDS = Kind.values();

  final byte[] bytes;

  /** The bytes into which {@link #bounds} point; see {@link QuoteUnescaper}. */
  byte[] values;

  /** Each field's start and end, inside its quotes; both 0 for an empty one. */
  int[] bounds;

  int fields;
  int count;
  int passedOver;

  /** The fields that stood in quotes, and those of them that hold a doubled quote. */
  final BitSet quoted = new BitSet();

  final BitSet doubled = new BitSet();

  /** The records that have a line break inside them. */
  final BitSet joined = new BitSet();

  /** The records that {@link Screening} is to look at. */
  final BitSet doubtful = new BitSet();

  /** What to add to each line, if they were counted from the start of a range. */
  long linesBefore;

  /** The number of that range. What one framer reads to the end counts as one. */
  long range = -1;

  /** Whether the record before the first was passed over. */
  boolean startsAfterGap;

  private int[] starts;
  private int[] ends;
  private int[] firstFields;
  private long[] lines;
  private byte[] kinds;

  private final int mostFieldsInRecord;

  Frames(byte[] bytes, int start, int expectedRecords, int expectedFields, int mostFieldsInRecord) {
    this.mostFieldsInRecord = mostFieldsInRecord;
    this.bytes = bytes;
    values = bytes;
    bounds = new int[2 * expectedFields];
    starts = new int[expectedRecords];
    ends = new int[expectedRecords];
    firstFields = new int[expectedRecords];
    lines = new long[expectedRecords];
    kinds = new byte[expectedRecords];
    starts[0] = start;
  }

  void addField(int start, int end) {
    if (2 * fields == bounds.length) {
      if (openFields() > mostFieldsInRecord) {
        // The record will be refused; marking the rest of it would only take memory.
        return;
      }
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    if (start < end) {
      bounds[2 * fields] = start;
      bounds[2 * fields + 1] = end;
    }
    fields++;
  }

  /** Forgets the fields added since the last record. */
  void dropOpenFields() {
    int first = firstFields[count];
    Arrays.fill(bounds, 2 * first, 2 * fields, 0);
    quoted.clear(first, fields + 1);
    doubled.clear(first, fields + 1);
    fields = first;
  }

  int openFields() {
    return fields - firstFields[count];
  }

  /** Ends a record at {@code end}; its line end runs up to {@code next}. */
  @SuppressWarnings("EnumOrdinal") // It never leaves this class.
  void addRecord(Kind kind, long line, int end, int next) {
    if (count + 1 == starts.length) {
      int capacity = Math.min(8 * count, MOST_RECORDS) + 2;
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      firstFields = Arrays.copyOf(firstFields, capacity);
      lines = Arrays.copyOf(lines, capacity);
      kinds = Arrays.copyOf(kinds, capacity);
    }
    kinds[count] = (byte) kind.ordinal();
    passedOver += kind == Kind.PASSED_OVER ? 1 : 0;
    lines[count] = line;
    ends[count++] = end;
    starts[count] = next;
    firstFields[count] = fields;
  }

  Kind kind(int record) {
    return KINDS[kinds[record]];
  }

  boolean isAfterGap(int record) {
    return record == 0 ? startsAfterGap : passedOver > 0 && kind(record - 1) == Kind.PASSED_OVER;
  }

  /** What ends a record; nothing, for a last one with no line end. */
  String lineEnd(int record) {
    return new String(bytes, ends[record], Math.max(0, starts[record + 1] - ends[record]), UTF_8);
  }

  long line(int record) {
    return lines[record] + linesBefore;
  }

  /** Where a record starts, which is where the line end of the one before it ends. */
  int start(int record) {
    return starts[record];
  }

  /** The lines of a run of records. */
  long[] lines(int first, int size) {
    long[] some = new long[size];
    for (int record = 0; record < size; record++) {
      some[record] = lines[first + record] + linesBefore;
    }
    return some;
  }

  /** Views a run of records, each with its line end. */
  Cells raw(int first, int size) {
    return new Cells(bytes, starts, first, 1, size);
  }

  int end(int record) {
    return ends[record];
  }

  int firstField(int record) {
    return firstFields[record];
  }

  int width(int record) {
    return firstFields[record + 1] - firstFields[record];
  }

  /** The record without its line end. */
  String text(int record) {
    return new String(bytes, starts[record], ends[record] - starts[record], UTF_8);
  }

  /** A field inside its quotes, which on the fast path is its value. */
  String field(int field) {
    return new String(values, bounds[2 * field], bounds[2 * field + 1] - bounds[2 * field], UTF_8);
  }

  /** Whether a field holds nothing but spaces and tabs. */
  boolean isBlank(int field) {
    for (int at = bounds[2 * field]; at < bounds[2 * field + 1]; at++) {
      if (values[at] != ' ' && values[at] != '\t') {
        return false;
      }
    }
    return true;
  }
}
