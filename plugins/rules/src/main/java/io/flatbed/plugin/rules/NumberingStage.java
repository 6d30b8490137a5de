package io.flatbed.plugin.rules;

import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.rules.spi.RowNumbers;
import java.util.function.BiFunction;

/** A stage of expressions. It runs on all cores, unless they number the rows. */
record NumberingStage(
    Schema output,
    RowNumbers numbers,
    boolean keepsNumbers,
    BiFunction<Batch, Rejects, Batch> function)
    implements Stage {
  @Override
  public Batch apply(Batch batch, Rejects rejects) {
    numbers.begin(batch);
    return function.apply(batch, rejects);
  }

  @Override
  public boolean isConcurrent() {
    return !numbers.areUsed();
  }

  /** A bad record would leave a gap in the numbers. */
  @Override
  public boolean hasEffects() {
    return keepsNumbers && numbers.areUsed();
  }
}
