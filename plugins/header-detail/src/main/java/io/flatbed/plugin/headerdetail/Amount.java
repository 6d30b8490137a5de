package io.flatbed.plugin.headerdetail;

import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Converter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.Rejects;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each row adds to one total: a column's number or 1, if it meets the total's condition.
 *
 * @param zero the total of no rows, with the column's decimals
 */
record Amount(@Nullable Converter toNumber, Conditions.@Nullable Condition when, BigDecimal zero) {
  static Amount of(Slot total, Schema input, Context context) {
    Conditions.Condition when =
        total.when() == null
            ? null
            : context
                .extension(Conditions.class, Conditions.STANDARD)
                .bind(total.when(), input, context);
    if (total.name().equals(HeaderDetail.COUNT)) {
      return new Amount(null, when, BigDecimal.ZERO);
    }
    Column column = input.column(total.name().substring(HeaderDetail.SUM.length()));
    Type number = column.type().kind().isNumeric() ? column.type() : Type.of(Type.Kind.DECIMAL);
    return new Amount(
        context.converter(column, Conversion.strict(column.name(), number, "a sum", List.of())),
        when,
        BigDecimal.ZERO.setScale(number.scale()));
  }

  Cells of(Batch batch, Rejects rejects) {
    Cells all =
        toNumber == null ? Cells.repeat("1", batch.size()) : toNumber.convert(batch, rejects);
    if (when == null) {
      return all;
    }
    CellsBuilder some = new CellsBuilder(batch.size(), 8 * batch.size());
    for (int row = 0; row < batch.size(); row++) {
      some.add(when.holds(new Row(batch, row), rejects) ? all.textOrNull(row) : null);
    }
    return some.build();
  }
}
