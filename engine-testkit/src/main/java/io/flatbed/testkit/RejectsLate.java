package io.flatbed.testkit;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Problems;
import io.flatbed.api.problem.Rejects;
import java.util.ArrayList;
import java.util.List;

@Step(
    name = RejectsLate.NAME,
    doc = "Rejects the first record once all have reached the sinks, which forces a second pass.")
record RejectsLate() implements Validator {
  static final String NAME = "rejects-late";

  @Override
  public Check bind(Schema input, Context context) {
    List<Origin> first = new ArrayList<>();
    return new Check() {
      @Override
      public void check(Row row, Problems problems) {
        if (row.origin().record() == 0) {
          first.add(row.origin());
        }
      }

      @Override
      public void finish(Rejects rejects) {
        first.forEach(
            origin -> rejects.reject(origin, Problem.of("late", "is found bad at the end")));
      }
    };
  }
}
