package io.flatbed.plugin.rules;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problems;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@Step(name = "check", doc = "Rejects the rows whose values break their columns' rules.")
public record CheckColumns(
    @Option(value = "The column's rules.", form = Option.Form.INLINE)
        Map<String, ColumnRules> columns)
    implements Validator {
  @Override
  public Check bind(Schema input, Context context) throws IOException {
    List<Check> checks = new ArrayList<>();
    for (Map.Entry<String, ColumnRules> column : columns.entrySet()) {
      checks.addAll(column.getValue().bind(input.column(column.getKey()), context));
    }
    return new Check() {
      @Override
      public void check(Row row, Problems problems) throws IOException {
        for (Check check : checks) {
          check.check(row, problems);
        }
      }

      @Override
      public void finish(Rejects rejects) throws IOException {
        for (Check check : checks) {
          check.finish(rejects);
        }
      }

      @Override
      public boolean isConcurrent() {
        return true;
      }
    };
  }

  @Override
  public boolean isIndependent() {
    return columns.values().stream().noneMatch(ColumnRules::unique);
  }
}
