package io.flatbed.api.data;

import io.flatbed.api.Layout;
import io.flatbed.api.problem.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run of records as a source read them, one row for each. */
public final class Records {
  private final List<Cells> columns;
  private final long[] lines;
  private final List<Unreadable> unreadable;
  private final @Nullable Cells raw;

  /**
   * A record that does not fit the columns. Its row is a placeholder that no step sees.
   *
   * @param fields what the sender wrote, for the reject file; there may be too few or too many
   */
  public record Unreadable(int row, List<String> fields, Problem problem) {}

  /**
   * Takes over its arguments without copying them.
   *
   * @param lines for each record, the physical line on which it starts
   * @param unreadable in row order
   * @param raw each record as it stood, with its line end, if the reader has a {@link Layout}
   */
  public Records(
      List<Cells> columns, long[] lines, List<Unreadable> unreadable, @Nullable Cells raw) {
    this.columns = columns;
    this.lines = lines;
    this.unreadable = unreadable;
    this.raw = raw;
  }

  /** The number of records. */
  public int size() {
    return lines.length;
  }

  /** The cells of each column. */
  public List<Cells> columns() {
    return columns;
  }

  /** The physical line on which a record starts. */
  public long line(int row) {
    return lines[row];
  }

  /** The records that do not fit the columns, in row order. */
  public List<Unreadable> unreadable() {
    return unreadable;
  }

  /** Each record as it stood, with its line end, if the source keeps that. */
  public Optional<Cells> raw() {
    return Optional.ofNullable(raw);
  }

  /** Views a range of the records. */
  public Records slice(int from, int to) {
    if (to - from == size()) {
      return this;
    }

    return new Records(
        columns.stream().map(cells -> cells.slice(from, to)).toList(),
        Arrays.copyOfRange(lines, from, to),
        unreadable.stream()
            .filter(record -> record.row() >= from && record.row() < to)
            .map(record -> new Unreadable(record.row() - from, record.fields(), record.problem()))
            .toList(),
        raw == null ? null : raw.slice(from, to));
  }
}
