package io.flatbed.plugin.unpivot;

import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Rejects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Makes the new rows as views of the old ones: no value is copied unless its columns lie apart. */
final class UnpivotStage implements Stage {
  private final Unpivot options;
  private final List<Column> kept;
  private final List<ColumnGroup> groups;
  private final Cells keys;
  private final Schema output;

  UnpivotStage(Unpivot options, List<Column> kept, List<ColumnGroup> groups) {
    this.options = options;
    this.kept = kept;
    this.groups = groups;
    CellsBuilder names = new CellsBuilder(groups.size(), 8 * groups.size());
    groups.forEach(group -> names.add(group.key()));
    keys = names.build();

    Schema.Builder schema = new Schema.Builder(true);
    kept.forEach(schema::add);
    schema.add(options.key(), Type.TEXT);
    for (String value : options.values()) {
      List<Column> columns =
          groups.stream().flatMap(group -> Stream.ofNullable(group.columns().get(value))).toList();
      List<Type> types = columns.stream().map(Column::type).distinct().toList();
      schema.add(
          value,
          types.size() == 1 ? types.get(0) : Type.TEXT,
          columns.stream().allMatch(Column::absent));
    }
    output = schema.build();
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public boolean isConcurrent() {
    return true;
  }

  @Override
  public int fanOut() {
    return groups.size();
  }

  @Override
  public Batch apply(Batch batch, Rejects rejects) {
    List<Cells[]> values =
        options.values().stream().map(value -> cellsOfEachGroup(batch, value)).toList();
    int[] rows = new int[batch.size() * groups.size()];
    int[] groupOfRow = new int[rows.length];
    int size = 0;
    for (int row = 0; row < batch.size(); row++) {
      for (int group = 0; group < groups.size(); group++) {
        if (options.empty() == Unpivot.Empty.KEEP || hasValue(values, group, row)) {
          rows[size] = row;
          groupOfRow[size++] = group;
        }
      }
    }
    if (size < rows.length) {
      rows = Arrays.copyOf(rows, size);
      groupOfRow = Arrays.copyOf(groupOfRow, size);
    }
    Batch repeated = batch.with(kept.stream().map(batch::cells).toList()).select(rows);
    List<Cells> columns = new ArrayList<>(repeated.columns());
    columns.add(keys.select(groupOfRow));
    for (Cells[] ofGroup : values) {
      columns.add(interleave(ofGroup, rows, groupOfRow));
    }
    return repeated.with(columns);
  }

  private Cells[] cellsOfEachGroup(Batch batch, String value) {
    return groups.stream()
        .map(group -> group.columns().get(value))
        .map(column -> column == null ? Cells.repeat(null, batch.size()) : batch.cells(column))
        .toArray(Cells[]::new);
  }

  private static boolean hasValue(List<Cells[]> values, int group, int row) {
    for (Cells[] ofGroup : values) {
      if (!ofGroup[group].isNull(row)) {
        return true;
      }
    }
    return false;
  }

  private static Cells interleave(Cells[] ofGroup, int[] rows, int[] groupOfRow) {
    byte[] shared = ofGroup[0].bytes();
    if (Stream.of(ofGroup).anyMatch(cells -> cells.bytes() != shared)) {
      CellsBuilder copy = new CellsBuilder(rows.length, 8 * rows.length);
      for (int row = 0; row < rows.length; row++) {
        copy.add(ofGroup[groupOfRow[row]], rows[row]);
      }
      return copy.build();
    }
    int[] bounds = new int[2 * rows.length];
    for (int row = 0; row < rows.length; row++) {
      Cells cells = ofGroup[groupOfRow[row]];
      bounds[2 * row] = cells.start(rows[row]);
      bounds[2 * row + 1] = cells.end(rows[row]);
    }
    return new Cells(shared, bounds, 0, 2, rows.length);
  }
}
