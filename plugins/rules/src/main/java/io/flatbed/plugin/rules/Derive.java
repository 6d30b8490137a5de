package io.flatbed.plugin.rules;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.RowNumbers;
import io.flatbed.plugin.rules.spi.Term;
import java.io.IOException;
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
  public Stage bind(Schema input, Context context) throws IOException {
    RowNumbers numbers = RowNumbers.of(context);
    Schema schema = input;
    List<Map.Entry<Column, Term>> derived = new ArrayList<>();
    for (Map.Entry<String, Expression> column : columns.entrySet()) {
      Term term = numbers.compile(column.getValue(), schema, context);
      schema = schema.with(column.getKey(), Type.of(term.kind()), term.absent());
      derived.add(Map.entry(schema.column(column.getKey()), term));
    }
    return new NumberingStage(
        schema,
        numbers,
        true,
        (batch, rejects) -> {
          Batch result = batch;
          for (Map.Entry<Column, Term> column : derived) {
            result =
                result.with(
                    column.getKey(),
                    column.getValue().cells(column.getKey().name(), result, rejects));
          }
          return result;
        });
  }

  @Override
  public boolean isIndependent() {
    return columns.values().stream().allMatch(Expression::isIndependent);
  }
}
