package io.flatbed.plugin.aggregate;

import io.flatbed.api.Sorter;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.data.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values of one {@code COUNT_DISTINCT}, sorted by group, so that no group has to hold its own.
 */
final class DistinctValues {
  private final int measure;
  private final Type.Kind kind;
  private final Sorter sorter;
  private Sorter.@Nullable Cursor sorted;
  private boolean more;
  private byte[] counted = {};

  DistinctValues(int measure, Type.Kind kind, Sorter sorter) {
    this.measure = measure;
    this.kind = kind;
    this.sorter = sorter;
  }

  /** Its place among the measures. */
  int measure() {
    return measure;
  }

  void add(Cells groups, Cells values) throws IOException {
    Cells keys = SortKeys.of(values.size(), List.of(new SortKeys.Part(values, kind, false)));
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        sorter.add(
            ByteBuffer.allocate(groups.length(row) + keys.length(row))
                .put(groups.copy(row))
                .put(keys.copy(row))
                .array(),
            ByteBuffer.allocate(Integer.BYTES).putInt(groups.length(row)).array());
      }
    }
  }

  /**
   * Counts the values of the groups whose keys sort up to and including one or, for none, of all
   * that are left.
   */
  void countUpTo(byte @Nullable [] last, Function<ByteBuffer, List<Measure.State>> statesOfGroup)
      throws IOException {
    if (sorted == null) {
      sorted = sorter.sorted();
      more = sorted.next();
    }
    for (; more; more = sorted.next()) {
      byte[] key = sorted.key();
      int length = ByteBuffer.wrap(sorted.value()).getInt();
      if (last != null && Arrays.compareUnsigned(key, 0, length, last, 0, last.length) > 0) {
        return;
      }
      if (!Arrays.equals(key, counted)) {
        statesOfGroup.apply(ByteBuffer.wrap(key, 0, length)).get(measure).countDistinct();
        counted = key;
      }
    }
  }
}
