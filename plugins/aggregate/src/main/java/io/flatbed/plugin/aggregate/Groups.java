package io.flatbed.plugin.aggregate;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Context;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.PackedRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures any number of groups. Those that come first are held in memory. The rows of all later
 * ones are sorted by their keys and measured a group at a time, and these groups are then sorted
 * back into the order in which they came.
 */
final class Groups {
  private static final long MOST_HELD_BYTES = 8 << 20;
  private static final int BYTES_PER_VALUE = 100;
  private static final int MOST_ROWS = 1024;

  /** A group, with the values and the origin of its first row. */
  private record Group(List<@Nullable String> key, Origin origin, List<Measure.State> states) {}

  private final int keyColumns;
  private final List<Measure> measures;
  private final Map<ByteBuffer, Group> held = new LinkedHashMap<>();
  private final Sorter rowsByKey;
  private final Sorter groupsByArrival;
  private final List<DistinctValues> distinct = new ArrayList<>();
  private Iterator<Group> heldLeft = Collections.emptyIterator();
  private Sorter.@Nullable Cursor sortedLeft;
  private long heldBytes;
  private long sortedRows;

  Groups(int keyColumns, List<Measure> measures, Context context) {
    this.keyColumns = keyColumns;
    this.measures = measures;
    rowsByKey = context.sorter();
    groupsByArrival = context.sorter();
    for (int index = 0; index < measures.size(); index++) {
      if (measures.get(index).function() == Measure.Kind.COUNT_DISTINCT) {
        distinct.add(
            new DistinctValues(index, measures.get(index).argument().kind(), context.sorter()));
      }
    }
  }

  /**
   * Takes rows that have the columns of the key, a value for each measure, and the key as bytes.
   */
  void add(Batch rows) throws IOException {
    Cells keys = rows.columns().get(width());
    Cells packed = null;
    for (int row = 0; row < rows.size(); row++) {
      Group group = held.get(ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row)));
      if (group == null && heldBytes < MOST_HELD_BYTES) {
        group = begin(rows, row);
        held.put(ByteBuffer.wrap(keys.copy(row)), group);
        heldBytes += memoryOf(rows, row);
      }
      if (group != null) {
        measure(group, rows, row);
      } else {
        packed =
            packed == null
                ? PackedRows.pack(rows.with(rows.columns().subList(0, width())))
                : packed;
        rowsByKey.add(
            ByteBuffer.allocate(keys.length(row) + Long.BYTES)
                .put(keys.bytes(), keys.start(row), keys.length(row))
                .putLong(sortedRows++)
                .array(),
            packed.copy(row));
      }
    }
    for (DistinctValues values : distinct) {
      values.add(keys, rows.columns().get(keyColumns + values.measure()));
    }
  }

  void finish() throws IOException {
    if (keyColumns == 0 && held.isEmpty()) {
      held.put(ByteBuffer.allocate(0), new Group(List.of(), new Origin(0, 0), newStates()));
    }
    measureSorted();
    for (DistinctValues values : distinct) {
      values.countUpTo(null, key -> requireNonNull(held.get(key)).states());
    }
    heldLeft = held.values().iterator();
    sortedLeft = groupsByArrival.sorted();
  }

  /** The next groups, each as its key and the result of each measure; null at the end. */
  @Nullable Batch next() throws IOException {
    List<Group> groups = new ArrayList<>();
    while (groups.size() < MOST_ROWS && heldLeft.hasNext()) {
      groups.add(heldLeft.next());
    }
    return groups.isEmpty()
        ? PackedRows.next(requireNonNull(sortedLeft), width())
        : resultsOf(groups);
  }

  private void measureSorted() throws IOException {
    Sorter.Cursor sorted = rowsByKey.sorted();
    List<Group> groups = new ArrayList<>();
    List<byte[]> firstKeys = new ArrayList<>();
    for (boolean more = true; more; ) {
      PackedRows unpacked = new PackedRows(width());
      List<byte[]> keys = new ArrayList<>();
      while (!unpacked.isFull() && (more = sorted.next())) {
        keys.add(sorted.key());
        unpacked.add(sorted.value());
      }
      Batch rows = unpacked.build();
      for (int row = 0; rows != null && row < rows.size(); row++) {
        if (groups.isEmpty()
            || !keyOf(keys.get(row)).equals(keyOf(firstKeys.get(groups.size() - 1)))) {
          if (groups.size() == MOST_ROWS) {
            sortByArrival(groups, firstKeys);
          }
          groups.add(begin(rows, row));
          firstKeys.add(keys.get(row));
        }
        measure(groups.get(groups.size() - 1), rows, row);
      }
    }
    sortByArrival(groups, firstKeys);
  }

  /** Hands whole groups on, and forgets them. */
  private void sortByArrival(List<Group> groups, List<byte[]> firstKeys) throws IOException {
    for (int index = 0; index < groups.size(); index++) {
      byte[] own = Arrays.copyOf(firstKeys.get(index), firstKeys.get(index).length - Long.BYTES);
      Group group = groups.get(index);
      for (DistinctValues values : distinct) {
        values.countUpTo(
            own,
            key ->
                (key.equals(ByteBuffer.wrap(own)) ? group : requireNonNull(held.get(key)))
                    .states());
      }
    }
    Cells packed = PackedRows.pack(resultsOf(groups));
    for (int index = 0; index < groups.size(); index++) {
      byte[] key = firstKeys.get(index);
      groupsByArrival.add(
          Arrays.copyOfRange(key, key.length - Long.BYTES, key.length), packed.copy(index));
    }
    groups.clear();
    firstKeys.clear();
  }

  private Batch resultsOf(List<Group> groups) {
    List<Cells> columns = new ArrayList<>();
    for (int column = 0; column < width(); column++) {
      CellsBuilder cells = new CellsBuilder(groups.size(), 8 * groups.size());
      for (Group group : groups) {
        cells.add(
            column < keyColumns
                ? group.key().get(column)
                : measures
                    .get(column - keyColumns)
                    .result(group.states().get(column - keyColumns)));
      }
      columns.add(cells.build());
    }
    return Batch.of(
        columns,
        groups.stream().mapToLong(group -> group.origin().record()).toArray(),
        groups.stream().mapToLong(group -> group.origin().line()).toArray());
  }

  private Group begin(Batch rows, int row) {
    List<@Nullable String> key = new ArrayList<>(keyColumns);
    rows.columns().subList(0, keyColumns).forEach(cells -> key.add(cells.textOrNull(row)));
    return new Group(key, rows.origin(row), newStates());
  }

  private List<Measure.State> newStates() {
    List<Measure.State> states = new ArrayList<>(measures.size());
    measures.forEach(measure -> states.add(new Measure.State()));
    return states;
  }

  private void measure(Group group, Batch rows, int row) {
    for (int index = 0; index < measures.size(); index++) {
      measures
          .get(index)
          .add(group.states().get(index), rows.columns().get(keyColumns + index), row);
    }
  }

  private static long memoryOf(Batch rows, int row) {
    return rows.columns().stream()
        .mapToLong(cells -> BYTES_PER_VALUE + 2L * cells.length(row))
        .sum();
  }

  private static ByteBuffer keyOf(byte[] numbered) {
    return ByteBuffer.wrap(numbered, 0, numbered.length - Long.BYTES);
  }

  private int width() {
    return keyColumns + measures.size();
  }
}
