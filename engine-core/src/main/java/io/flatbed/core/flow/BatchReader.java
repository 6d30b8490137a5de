package io.flatbed.core.flow;

import io.flatbed.api.RecordReader;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Records;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import java.util.List;
import java.util.Optional;

/**
 * Numbers a source's records, and cuts them into batches that stay small however the steps multiply
 * rows.
 */
final class BatchReader {
  private static final int MOST_ROWS = 16 * 1024;

  private final BoundStep<RecordReader> source;
  private final BadRecords bad;
  private final int mostRecords;
  private Records current = new Records(List.of(), new long[0], List.of(), null);
  private int taken;
  private long numbered;

  BatchReader(BoundStep<RecordReader> source, List<BoundStep<Stage>> stages, BadRecords bad) {
    this.source = source;
    this.bad = bad;
    mostRecords =
        stages.stream()
            .mapToInt(stage -> stage.call(Stage::fanOut))
            .reduce(MOST_ROWS, (rows, fanOut) -> Math.max(1, rows / Math.max(1, fanOut)));
  }

  Optional<InFlightBatch> next() {
    while (taken == current.size()) {
      Optional<Records> more = source.call(reader -> Optional.ofNullable(reader.next()));
      if (more.isEmpty()) {
        return Optional.empty();
      }
      current = more.get();
      taken = 0;
    }
    int size = Math.min(mostRecords, current.size() - taken);
    InFlightBatch inFlight =
        new InFlightBatch(current.slice(taken, taken + size), numbered, bad.among(numbered, size));
    taken += size;
    numbered += size;
    return Optional.of(inFlight);
  }
}
