package io.flatbed.plugin.aggregate;

import io.flatbed.api.Context;
import io.flatbed.api.Gathering;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.SortKeys;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.rules.spi.Term;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An aggregate in one pass: it works out each row's values, and each group's results. */
final class Aggregation implements Gathering {
  private final List<Column> keys;
  private final List<Measure> measures;
  private final Map<String, Term> results;
  private final Schema output;
  private final Groups groups;

  Aggregation(
      List<Column> keys,
      List<Measure> measures,
      Map<String, Term> results,
      Schema output,
      Context context) {
    this.keys = keys;
    this.measures = measures;
    this.results = results;
    this.output = output;
    groups = new Groups(keys.size(), measures, context);
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public boolean summarizes() {
    return true;
  }

  /** The columns of the key, each measure's value, and last the key as bytes. */
  @Override
  public Batch prepare(Batch batch, Rejects ofRows) {
    List<Cells> columns = new ArrayList<>(keys.stream().map(batch::cells).toList());
    measures.forEach(
        measure -> columns.add(measure.argument().cells(measure.argument().name(), batch, ofRows)));
    columns.add(SortKeys.of(batch, keys));
    return batch.with(columns);
  }

  @Override
  public void write(Batch prepared, Rejects ofRows) throws IOException {
    groups.add(prepared);
  }

  @Override
  public void finish(Rejects ofTheWhole) throws IOException {
    groups.finish();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch measured = groups.next();
    if (measured == null) {
      return null;
    }
    Rejects whole =
        (origin, problem) -> {
          throw new RejectedException(
              List.of(
                  problem.after(
                      problem.column() == null ? "a row of totals " : "in a row of totals, ")));
        };
    List<Cells> columns = new ArrayList<>(measured.columns().subList(0, keys.size()));
    results.forEach((name, term) -> columns.add(term.cells(name, measured, whole)));
    return measured.with(columns);
  }
}
