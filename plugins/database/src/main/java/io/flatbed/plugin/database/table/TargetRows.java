package io.flatbed.plugin.database.table;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Row;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of a prepared batch that go to one table.
 *
 * @param wanted not null in each row that goes there
 * @param values the converted cells of each field
 */
record TargetRows(Cells wanted, List<Cells> values) {
  /**
   * Converts and checks a batch for every table of a sink, and packs the results into one batch.
   */
  static Batch prepare(List<Target> targets, Batch batch, Rejects rejects) {
    List<Cells> packed = new ArrayList<>();
    boolean[][] met = new boolean[targets.size()][batch.size()];
    boolean[][] wanted = new boolean[targets.size()][batch.size()];
    for (Target target : targets) {
      boolean[] rows = wanted[target.position()];
      for (int row = 0; row < rows.length; row++) {
        met[target.position()][row] =
            (!target.isChild() || met[target.parent()][row])
                && (target.when() == null || target.when().holds(new Row(batch, row), rejects));
        rows[row] =
            met[target.position()][row] && (!target.isChild() || hasValue(target, batch, row));
        if (rows[row] && target.isChild() && !wanted[target.parent()][row]) {
          rejects.reject(
              batch.origin(row),
              Problem.of(
                  "no-parent",
                  "has values for %s, but none for the %s that they belong to; fill those in"
                      .formatted(target.name(), targets.get(target.parent()).name())));
        }
      }
      packed.add(only(rows, Cells.repeat("", rows.length)));
      packed.addAll(convert(target, rows, batch, rejects));
    }
    return batch.with(packed).filter(row -> wanted[0][row]);
  }

  /** Unpacks what {@link #prepare} made, one for each target. */
  static List<TargetRows> unpack(List<Target> targets, Batch prepared) {
    List<TargetRows> rows = new ArrayList<>();
    int at = 0;
    for (Target target : targets) {
      int end = at + 1 + target.fields().size();
      rows.add(new TargetRows(prepared.columns().get(at), prepared.columns().subList(at + 1, end)));
      at = end;
    }
    return rows;
  }

  boolean has(int row) {
    return !wanted.isNull(row);
  }

  boolean same(int row, int other) {
    return values.stream().allMatch(cells -> cells.same(row, other));
  }

  private static List<Cells> convert(
      Target target, boolean[] wanted, Batch batch, Rejects rejects) {
    Batch given =
        batch.with(
            target.fields().stream()
                .map(field -> only(wanted, batch.cells(field.from())))
                .toList());
    List<Cells> values = new ArrayList<>();
    for (Target.Field field : target.fields()) {
      Cells cells = field.converter().convert(given, rejects);
      for (int row = 0; !field.to().nullable() && row < wanted.length; row++) {
        if (wanted[row] && cells.isNull(row)) {
          rejects.reject(
              batch.origin(row),
              Problem.inColumn(
                  field.from().name(),
                  Problem.REQUIRED,
                  "is empty, but "
                      + target.name()
                      + "."
                      + field.to().name()
                      + " needs a value; fill it in"));
        }
      }
      values.add(cells);
    }
    return values;
  }

  private static boolean hasValue(Target target, Batch batch, int row) {
    for (Target.Field field : target.fields()) {
      if (!batch.cells(field.from()).isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Views cells with null in the rows that are not wanted. */
  private static Cells only(boolean[] wanted, Cells cells) {
    int first = 0;
    while (first < wanted.length && wanted[first]) {
      first++;
    }
    if (first == wanted.length) {
      return cells;
    }
    int[] bounds = new int[2 * wanted.length];
    for (int row = 0; row < wanted.length; row++) {
      bounds[2 * row] = wanted[row] ? cells.start(row) : 0;
      bounds[2 * row + 1] = wanted[row] ? cells.end(row) : 0;
    }
    return new Cells(cells.bytes(), bounds, 0, 2, wanted.length);
  }
}
