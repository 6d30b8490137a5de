package io.flatbed.plugin.text.spi.rows;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * A row's fields in one string. Kept as a string each, the sample of a wide file would double the
 * heap.
 */
final class PackedFields extends AbstractList<String> implements RandomAccess {
  private final String text;
  private final int[] starts;

  PackedFields(List<String> fields) {
    text = String.join("", fields);
    starts = new int[fields.size() + 1];
    for (int field = 0; field < fields.size(); field++) {
      starts[field + 1] = starts[field] + fields.get(field).length();
    }
  }

  @Override
  public String get(int field) {
    return text.substring(starts[field], starts[field + 1]);
  }

  @Override
  public int size() {
    return starts.length - 1;
  }
}
