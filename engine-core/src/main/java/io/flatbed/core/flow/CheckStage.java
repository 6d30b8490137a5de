package io.flatbed.core.flow;

import io.flatbed.api.Check;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Row;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Problems;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;

/** Runs a validator's check over each row of a batch. */
record CheckStage(Schema output, Check check) implements Stage {
  private record RowProblems(Row row, Rejects rejects) implements Problems {
    @Override
    public void reject(Column column, String code, String predicate) {
      reject(
          Problem.ofValue(
              column.name(), row.isNull(column) ? null : row.text(column), code, predicate));
    }

    @Override
    public void reject(Problem problem) {
      rejects.reject(row.origin(), problem);
    }
  }

  @Override
  public Batch apply(Batch batch, Rejects rejects) throws IOException {
    for (int index = 0; index < batch.size(); index++) {
      Row row = new Row(batch, index);
      check.check(row, new RowProblems(row, rejects));
    }
    return batch;
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    check.finish(rejects);
  }

  @Override
  public boolean isConcurrent() {
    return check.isConcurrent();
  }
}
