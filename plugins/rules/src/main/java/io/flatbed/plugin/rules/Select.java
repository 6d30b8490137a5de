package io.flatbed.plugin.rules;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Step(name = "select", doc = "Keeps only some columns, in this order and under these names.")
public record Select(
    @Option(value = "The column to take it from.", form = Option.Form.INLINE)
        Map<String, String> columns)
    implements Transform {
  public Select {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("needs columns, such as select: {id: customer_id}");
    }
    if (columns.keySet().stream().map(Names::key).distinct().count() < columns.size()) {
      throw new IllegalArgumentException("two of its names match each other; rename one");
    }
  }

  @Override
  public Stage bind(Schema input, Context context) {
    Schema.Builder output = new Schema.Builder(true);
    List<Column> kept = new ArrayList<>();
    columns.forEach(
        (name, from) -> {
          Column column = input.column(from);
          kept.add(column);
          output.add(name, column.type(), column.absent());
        });
    return Stage.stateless(
        output.build(), (batch, rejects) -> batch.with(kept.stream().map(batch::cells).toList()));
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
