package io.flatbed.plugin.rules;

import io.flatbed.api.Conditions;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.RowNumbers;
import java.io.IOException;

@Step(
    name = "filter",
    doc = "Keeps the rows for which a condition is true, and counts the others as filtered.")
public record Filter(
    @Option(
            value = "The condition. A row for which it is unknown is left out.",
            form = Option.Form.SHORTHAND)
        Expression keep)
    implements Transform {
  @Override
  public Stage bind(Schema input, Context context) throws IOException {
    RowNumbers numbers = RowNumbers.of(context);
    Conditions.Condition condition =
        ExpressionConditions.of(numbers.compile(keep, input, context), context);
    return new NumberingStage(
        input,
        numbers,
        false,
        (batch, rejects) -> batch.filter(row -> condition.holds(new Row(batch, row), rejects)));
  }

  @Override
  public boolean isIndependent() {
    return keep.isIndependent();
  }
}
