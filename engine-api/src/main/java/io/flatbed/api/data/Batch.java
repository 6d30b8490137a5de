package io.flatbed.api.data;

import io.flatbed.api.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way through the steps, held by column. Each row knows the record that it came from,
 * and up to the first {@link io.flatbed.api.Gather} all the rows of one record stay in one batch.
 */
public final class Batch {
  private final Records records;
  private final long firstRecord;

  /** Each record's number, where they do not simply count on from the first. */
  private final long @Nullable [] numbers;

  private final int[] recordOfRow;
  private final List<Cells> columns;

  private Batch(
      Records records,
      long firstRecord,
      long @Nullable [] numbers,
      int[] recordOfRow,
      List<Cells> columns) {
    this.numbers = numbers;
    this.records = records;
    this.firstRecord = firstRecord;
    this.recordOfRow = recordOfRow;
    this.columns = columns;
  }

  /** One row for each record, numbering the records from {@code firstRecord}. */
  public static Batch of(Records records, long firstRecord) {
    return new Batch(records, firstRecord, null, eachRow(records), records.columns());
  }

  /**
   * Rows in any order, each with the {@link Origin#record} and the {@link Origin#line} that it had.
   * It takes the arrays over.
   */
  public static Batch of(List<Cells> columns, long[] records, long[] lines) {
    Records rows = new Records(columns, lines, List.of(), null);
    return new Batch(rows, 0, records, eachRow(rows), columns);
  }

  /** Rows that come from no source, such as a header or constants; each is a record on line 0. */
  public static Batch of(List<Cells> columns) {
    return of(new Records(columns, new long[columns.get(0).size()], List.of(), null), 0);
  }

  /** The number of rows. */
  public int size() {
    return recordOfRow.length;
  }

  /** The cells of every column. */
  public List<Cells> columns() {
    return columns;
  }

  /** The cells of one column. */
  public Cells cells(Column column) {
    return columns.get(column.index());
  }

  /** The number, within the delivery, of the record from which a row was made. */
  public long record(int row) {
    return numbers == null ? firstRecord + recordOfRow[row] : numbers[recordOfRow[row]];
  }

  /** The record from which a row was made. */
  public Origin origin(int row) {
    return new Origin(record(row), records.line(recordOfRow[row]));
  }

  /** For each row, its record as it stood in the file; see {@link Context#verbatim}. */
  public Cells raw() {
    return records.raw().orElseThrow().select(recordOfRow);
  }

  /** The same rows with other columns. */
  public Batch with(List<Cells> newColumns) {
    for (Cells cells : newColumns) {
      if (cells.size() != size()) {
        throw new IllegalArgumentException(cells.size() + " cells for " + size() + " rows");
      }
    }
    return new Batch(records, firstRecord, numbers, recordOfRow, List.copyOf(newColumns));
  }

  /**
   * The same rows with one column replaced or, if it is the next, added; see {@link Schema#with}.
   */
  public Batch with(Column column, Cells cells) {
    List<Cells> changed = new ArrayList<>(columns);
    if (column.index() < columns.size()) {
      changed.set(column.index(), cells);
    } else {
      changed.add(cells);
    }
    return with(changed);
  }

  /** Views the given rows, which may repeat. They must be in ascending order. */
  public Batch select(int[] rows) {
    int[] selected = new int[rows.length];
    Arrays.setAll(selected, i -> recordOfRow[rows[i]]);
    return new Batch(
        records,
        firstRecord,
        numbers,
        selected,
        columns.stream().map(cells -> cells.select(rows)).toList());
  }

  /** Views the rows that pass a test. */
  public Batch filter(IntPredicate keep) {
    int[] rows = new int[size()];
    int kept = 0;
    for (int row = 0; row < rows.length; row++) {
      if (keep.test(row)) {
        rows[kept++] = row;
      }
    }
    return kept == rows.length ? this : select(Arrays.copyOf(rows, kept));
  }

  private static int[] eachRow(Records records) {
    int[] identity = new int[records.size()];
    Arrays.setAll(identity, row -> row);
    return identity;
  }
}
