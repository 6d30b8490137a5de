package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.database.spi.ColumnType;
import java.util.BitSet;
import java.util.List;

/** Converts one column of a key to the type in which it is compared. */
final class KeyConverter {
  private final Converter converter;

  KeyConverter(Column from, ColumnType to, String holder, Context context) {
    converter =
        context.converter(
            from, Conversion.strict(from.name(), to.holds(), holder, to.restrictions()));
  }

  /**
   * A value that the type could not hold matches nothing, and becomes null. One that could be read
   * in two ways might match, and rejects the delivery rather than pass for missing.
   */
  Cells convert(Batch keys) {
    BitSet unfit = new BitSet();
    Cells converted =
        converter.convert(
            Batch.of(keys.columns()),
            (origin, problem) -> {
              if (problem.code().startsWith("ambiguous")) {
                throw new RejectedException(List.of(problem));
              }
              unfit.set((int) origin.record());
            });
    if (unfit.isEmpty()) {
      return converted;
    }
    CellsBuilder cells = new CellsBuilder(keys.size(), 16 * keys.size());
    for (int row = 0; row < keys.size(); row++) {
      cells.add(unfit.get(row) ? null : converted.textOrNull(row));
    }
    return cells.build();
  }
}
