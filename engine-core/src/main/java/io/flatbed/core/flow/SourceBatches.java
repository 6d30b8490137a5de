package io.flatbed.core.flow;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Records;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Numbers an input's records, and cuts them into batches: first any that were recorded, and then
 * the source's.
 */
final class SourceBatches implements Supplier<Optional<InFlightBatch>> {
  private final Optional<Recording.Series> recorded;
  private final Optional<BoundStep<RecordReader>> source;
  private final BadRecords bad;
  private final Content content;
  private final int mostRecords;
  private Records current = new Records(List.of(), new long[0], List.of(), null);
  private int taken;
  private long nextRecord;
  private long batches;

  SourceBatches(
      Optional<Recording.Series> recorded,
      Optional<BoundStep<RecordReader>> source,
      long firstRecord,
      int mostRecords,
      BadRecords bad,
      Content content) {
    this.recorded = recorded;
    this.source = source;
    this.mostRecords = mostRecords;
    this.bad = bad;
    this.content = content;
    nextRecord = firstRecord;
  }

  @Override
  public Optional<InFlightBatch> get() {
    return next().map(batch -> batch);
  }

  Optional<RecordsInFlight> next() {
    Optional<RecordsInFlight> batch =
        recorded
            .flatMap(
                series ->
                    series
                        .next()
                        .get()
                        .<RecordsInFlight>map(
                            stored -> new ReplayedBatch(nextSlot(), series, stored)))
            .or(this::read);
    batch.ifPresent(given -> nextRecord += given.records());
    return batch;
  }

  private Optional<RecordsInFlight> read() {
    while (taken == current.size()) {
      Optional<Records> more =
          source.flatMap(bound -> bound.call(reader -> Optional.ofNullable(reader.next())));
      if (more.isEmpty()) {
        return Optional.empty();
      }
      current = more.get();
      taken = 0;
    }
    int size = Math.min(mostRecords, current.size() - taken);
    taken += size;
    return Optional.of(new ReadBatch(nextSlot(), current.slice(taken - size, taken)));
  }

  private RecordsInFlight.Slot nextSlot() {
    return new RecordsInFlight.Slot(batches++, nextRecord, bad, content);
  }
}
