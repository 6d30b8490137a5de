package io.flatbed.plugin.headermapping;

import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Stage;
import io.flatbed.api.Step;
import io.flatbed.api.Transform;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Rejects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

@Step(
    name = "map-headers",
    doc = "Gives the declared columns, in order and typed, whatever the file calls them.")
public record MapHeaders(
    @Option("The columns: each a type, or a type with options.") Map<String, ColumnSpec> columns,
    @Option("Texts to take out of every header before matching, such as \"(Y or N)\".")
        List<String> strip,
    @Option(
            value = "Whether spaces, invisible marks and Excel's =\"...\" around values go.",
            byDefault = "true")
        boolean trim,
    @Option(
            "What to do with an undeclared column. By default it is left out, unless another is"
                + " missing.")
        @Nullable Unknown unknown,
    @Option("Headers that are known, and not wanted.") List<String> ignore)
    implements Transform {

  /** What becomes of a column that is not declared. */
  public enum Unknown {
    IGNORE,
    REJECT,
    KEEP
  }

  public MapHeaders {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("needs columns, such as columns: {id: integer}");
    }
    HeaderMatch.owners(columns, strip);
  }

  @Override
  public Stage bind(Schema input, Context context) {
    HeaderMatch match = new HeaderMatch(this, input, context.remarks());
    List<Column> strangers = match.unknown();
    context
        .remarks()
        .drift(
            match.missing(),
            unknown == Unknown.KEEP ? List.of() : strangers.stream().map(Column::name).toList());
    match.refuseDoubt();

    Schema.Builder output = new Schema.Builder(unknown != Unknown.KEEP);
    List<BiFunction<Batch, Rejects, Cells>> makers = new ArrayList<>();
    columns.forEach(
        (name, spec) -> {
          Optional<Column> from = match.headerOf(name);
          output.add(
              name,
              spec.type(),
              from.map(Column::absent).orElse(true) && spec.defaultValue() == null);
          makers.add(new MappedColumn(name, spec, from.orElse(null), trim, context)::cells);
        });
    if (unknown == Unknown.KEEP) {
      for (Column column : strangers) {
        output.add(column);
        makers.add((batch, rejects) -> trim ? batch.cells(column).bare() : batch.cells(column));
      }
    }
    return Stage.stateless(
        output.build(),
        (batch, rejects) ->
            batch.with(makers.stream().map(maker -> maker.apply(batch, rejects)).toList()));
  }

  @Override
  public Optional<Schema> declaredOutput() {
    Schema.Builder output = new Schema.Builder(true);
    columns.forEach((name, spec) -> output.add(name, spec.type()));
    return unknown == Unknown.KEEP ? Optional.empty() : Optional.of(output.build());
  }

  @Override
  public boolean isIndependent() {
    return true;
  }
}
