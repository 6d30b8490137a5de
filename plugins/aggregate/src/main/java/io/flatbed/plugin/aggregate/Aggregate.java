package io.flatbed.plugin.aggregate;

import io.flatbed.api.Context;
import io.flatbed.api.Gather;
import io.flatbed.api.Gathering;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Names;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.plugin.rules.spi.Expression;
import io.flatbed.plugin.rules.spi.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

@Step(
    name = "aggregate",
    doc = "Gives one row for each group of rows, in the order in which the groups first come.")
public record Aggregate(
    @Option("The columns whose values make a group. With none, all rows are one.") List<String> by,
    @Option(
            "The column's expression, with COUNT(), COUNT, COUNT_DISTINCT, SUM, AVG, MIN, MAX,"
                + " FIRST or LAST.")
        Map<String, Summary> columns)
    implements Gather {
  public Aggregate {
    if (by.isEmpty() && columns.isEmpty()) {
      throw new IllegalArgumentException(
          "needs by or columns, such as columns: {total: SUM(amount)}");
    }
    Set<String> names = new HashSet<>();
    Stream.concat(by.stream(), columns.keySet().stream())
        .filter(name -> !names.add(Names.key(name)))
        .findFirst()
        .ifPresent(
            name -> {
              throw new IllegalArgumentException(
                  "would give two columns named " + name + "; rename or remove one");
            });
  }

  @Override
  public Gathering bind(Schema input, Context context) {
    List<Column> keys = by.stream().map(input::column).toList();
    Schema.Builder output = new Schema.Builder(true);
    keys.forEach(output::add);
    Schema ofKeys = output.build();
    List<Measure> measures = new ArrayList<>();
    Map<String, Term> results = new LinkedHashMap<>();
    columns.forEach(
        (name, summary) -> {
          Map<Expression, Term> calls = new HashMap<>();
          for (Expression call : summary.calls()) {
            Measure measure = Measure.of(call, input, context);
            calls.put(call, Term.of(measure.column(keys.size() + measures.size())));
            measures.add(measure);
          }
          Term result = overGroups(name, summary, ofKeys, calls, context);
          results.put(name, result);
          output.add(name, Type.of(result.kind()), result.absent());
        });
    return new Aggregation(keys, measures, results, output.build(), context);
  }

  private static Term overGroups(
      String name, Summary summary, Schema keys, Map<Expression, Term> calls, Context context) {
    try {
      return summary.expression().compile(keys, context, calls);
    } catch (PipelineException e) {
      throw new PipelineException(
          name
              + ": "
              + e.getMessage()
              + " (outside a function such as SUM or FIRST, there are only the columns of by)");
    }
  }
}
