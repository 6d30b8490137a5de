package io.flatbed.api.data;

import io.flatbed.api.RecordReader;
import io.flatbed.api.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds {@link Records} from strings, on one thread: the simple way to write a source. */
public final class RecordsBuilder {
  private static final int MOST_ROWS = 4096;
  private static final int MOST_BYTES = 256 * 1024;

  private final List<CellsBuilder> columns;
  private final long[] lines = new long[MOST_ROWS];
  private final List<Records.Unreadable> unreadable = new ArrayList<>();
  private int size;
  private long weight;

  /** Starts a run of records with these columns. */
  public RecordsBuilder(Schema schema) {
    columns = schema.columns().stream().map(column -> new CellsBuilder(16, 64)).toList();
  }

  /** Whether it is time to {@link #build}; no more may be added. */
  public boolean isFull() {
    return size == MOST_ROWS || weight >= MOST_BYTES;
  }

  /** Adds a record with a value, in the spelling of {@link Values}, or a null for each column. */
  public void add(long line, List<@Nullable String> values) {
    if (values.size() != columns.size()) {
      throw new IllegalArgumentException(
          values.size() + " values for " + columns.size() + " columns");
    }
    for (int column = 0; column < values.size(); column++) {
      String value = values.get(column);
      columns.get(column).add(value);
      weight += 1 + (value == null ? 0 : value.length());
    }
    lines[size++] = line;
  }

  /** Adds a bad record, with whatever fields could be made of it. */
  public void addUnreadable(long line, List<String> fields, Problem problem) {
    unreadable.add(new Records.Unreadable(size, fields, problem));
    weight += fields.stream().mapToLong(field -> 1L + field.length()).sum();
    add(line, Collections.nCopies(columns.size(), null));
  }

  /** Makes the records, or gives null if there are none, as {@link RecordReader#next} does. */
  public @Nullable Records build() {
    if (size == 0) {
      return null;
    }
    return new Records(
        columns.stream().map(CellsBuilder::build).toList(),
        Arrays.copyOf(lines, size),
        unreadable,
        null);
  }
}
