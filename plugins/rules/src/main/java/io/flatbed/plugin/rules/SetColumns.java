package io.flatbed.plugin.rules;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.option.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Step(name = "set", doc = "Adds or replaces columns with the same text in every row.")
public record SetColumns(
    @Option(value = "The column's text.", form = Option.Form.INLINE) Map<String, Template> columns)
    implements Transform {
  @Override
  public Stage bind(Schema input, Context context) {
    Schema schema = input;
    List<Map.Entry<Column, String>> values = new ArrayList<>();
    for (Map.Entry<String, Template> column : columns.entrySet()) {
      schema = schema.with(column.getKey(), Type.TEXT, false);
      values.add(
          Map.entry(
              schema.column(column.getKey()), context.placeholders().fill(column.getValue())));
    }
    return Stage.stateless(
        schema,
        (batch, rejects) -> {
          Batch result = batch;
          for (Map.Entry<Column, String> value : values) {
            result =
                result.with(
                    value.getKey(),
                    Cells.repeat(
                        value.getValue().isEmpty() ? null : value.getValue(), batch.size()));
          }
          return result;
        });
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
