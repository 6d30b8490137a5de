package io.flatbed.plugin.rules;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.rules.expression.Expression;
import io.flatbed.plugin.rules.expression.Term;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Step(
    name = "derive",
    doc =
        "Adds or replaces columns with the values of expressions, each of which may use those"
            + " before it.")
public record Derive(
    @Option(value = "The column's expression.", form = Option.Form.INLINE)
        Map<String, Expression> columns)
    implements Transform {
  @Override
  public Stage bind(Schema input, Context context) {
    Schema schema = input;
    List<Map.Entry<Column, Term>> derived = new ArrayList<>();
    for (Map.Entry<String, Expression> column : columns.entrySet()) {
      Term term = column.getValue().compile(schema, context);
      schema = schema.with(column.getKey(), Type.of(term.kind()), term.absent());
      derived.add(Map.entry(schema.column(column.getKey()), term));
    }
    return Stage.stateless(
        schema,
        (batch, rejects) -> {
          Batch result = batch;
          for (Map.Entry<Column, Term> column : derived) {
            result =
                result.with(
                    column.getKey(), values(column.getKey(), column.getValue(), result, rejects));
          }
          return result;
        });
  }

  private static Cells values(Column column, Term term, Batch batch, Rejects rejects) {
    CellsBuilder cells = new CellsBuilder(batch.size(), 12 * batch.size());
    for (int index = 0; index < batch.size(); index++) {
      Row row = new Row(batch, index);
      Object value = term.evaluate(row, problem -> rejects.reject(row.origin(), problem));
      if (value != null && !fits(value, column.type())) {
        rejects.reject(
            row.origin(),
            Problem.ofValue(
                column.name(),
                Values.spell(value),
                "out-of-range",
                "is outside the range of " + column.type()));
        value = null;
      }
      cells.add(value == null ? null : Values.spell(value));
    }
    return cells.build();
  }

  private static boolean fits(Object value, Type type) {
    if (value instanceof LocalDate date) {
      return date.getYear() >= 1 && date.getYear() <= 9999;
    }
    return type.kind() != Type.Kind.INTEGER
        || ((BigDecimal) value).toBigInteger().bitLength() < Long.SIZE;
  }
}
