package io.flatbed.plugin.sort;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.Gathering;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.PackedRows;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sort in one pass. */
final class Sorting implements Gathering {
  private record Key(Column column, boolean descending) {
    SortKeys.Part of(Batch batch) {
      return new SortKeys.Part(batch.cells(column), column.type().kind(), descending);
    }
  }

  private final Schema columns;
  private final List<Key> keys;
  private final Sorter sorter;
  private Sorter.@Nullable Cursor sorted;

  Sorting(Schema columns, List<Order> by, Sorter sorter) {
    this.columns = columns;
    this.sorter = sorter;
    keys =
        by.stream()
            .map(order -> new Key(columns.column(order.column()), order.descending()))
            .toList();
  }

  @Override
  public Schema output() {
    return columns;
  }

  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    return batch.with(
        List.of(
            SortKeys.of(batch.size(), keys.stream().map(key -> key.of(batch)).toList()),
            PackedRows.pack(batch)));
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    for (int row = 0; row < prepared.size(); row++) {
      sorter.add(prepared.columns().get(0).copy(row), prepared.columns().get(1).copy(row));
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    sorted = sorter.sorted();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    return PackedRows.next(requireNonNull(sorted), columns.columns().size());
  }
}
