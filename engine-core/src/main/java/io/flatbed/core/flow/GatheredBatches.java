package io.flatbed.core.flow;

import io.flatbed.api.Gathering;
import io.flatbed.api.data.Batch;
import io.flatbed.core.step.BoundStep;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts what a gather gives into batches. */
final class GatheredBatches implements Supplier<Optional<InFlightBatch>> {
  private final BoundStep<Gathering> gathering;
  private final boolean summarized;
  private final int mostRows;
  private @Nullable Batch current;
  private int taken;
  private long batches;

  GatheredBatches(BoundStep<Gathering> gathering, boolean summarized, int mostRows) {
    this.gathering = gathering;
    this.summarized = summarized;
    this.mostRows = mostRows;
  }

  @Override
  public Optional<InFlightBatch> get() {
    Batch whole = current;
    while (whole == null || taken == whole.size()) {
      whole = gathering.call(rows -> Optional.ofNullable(rows.next())).orElse(null);
      if (whole == null) {
        return Optional.empty();
      }
      taken = 0;
    }
    current = whole;
    int size = Math.min(mostRows, whole.size() - taken);
    Batch rows =
        size == whole.size() ? whole : whole.select(IntStream.range(taken, taken + size).toArray());
    taken += size;
    return Optional.of(
        new InFlightBatch(batches++) {
          @Override
          void go(Route route) {
            follow(route, rows);
          }

          @Override
          void count(PassTally tally) {
            for (Prepared ready : prepared()) {
              for (int row = 0;
                  !summarized && !ready.end().passesOn() && row < ready.rows().size();
                  row++) {
                tally.reachedASink(ready.rows().record(row));
              }
            }
          }
        });
  }
}
