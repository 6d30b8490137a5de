package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Records;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
                        .<RecordsInFlight>map(stored -> new Replayed(series.steps(), stored)))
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
    return Optional.of(new Read(current.slice(taken - size, taken)));
  }

  private final class Read extends RecordsInFlight {
    private @Nullable Records records;

    Read(Records records) {
      super(batches++, nextRecord, records.size(), bad, content);
      this.records = records;
    }

    /** Leaves out the records that an earlier pass found bad, and rejects the unreadable. */
    @Override
    void go(Route route) {
      Records read = requireNonNull(records);
      records = null;
      hashes = content.hash(read);
      edited = content.editedAmong(read);
      Batch all = Batch.of(read, firstRecord);
      for (Records.Unreadable record : read.unreadable()) {
        if (!knownBad.get(record.row())) {
          reject(all.origin(record.row()), record.problem());
        }
      }
      follow(route, withoutBad(knownBad.isEmpty() ? all : all.filter(row -> !knownBad.get(row))));
    }
  }

  /** Only a first pass has these, so none of their records is known to be bad. */
  private final class Replayed extends RecordsInFlight {
    private final OptionalInt steps;
    private final Recording.Stored stored;

    Replayed(OptionalInt steps, Recording.Stored stored) {
      super(batches++, nextRecord, stored.records(), bad, content);
      this.steps = steps;
      this.stored = stored;
    }

    @Override
    void go(Route route) {
      Recording recording = stored.fetch().apply(firstRecord);
      if (content.isHashing() && recording.hashes().length != records()) {
        throw new IllegalStateException("a recording lacks its records' hashes");
      }
      hashes = content.isHashing() ? recording.hashes() : hashes;
      recording.rejections().forEach(rejection -> reject(rejection.origin(), rejection.problem()));
      if (steps.isPresent()) {
        int done = route.stagesBeforeSteps + steps.getAsInt();
        passBy(route.stages.stream().limit(done));
        follow(route, done, recording.ends().get(0));
        return;
      }
      passBy(route.allStages());
      for (int sink = 0; sink < route.branches.size(); sink++) {
        prepared()
            .add(
                new Prepared(
                    requireNonNull(route.branches.get(sink).end), recording.ends().get(sink)));
      }
    }
  }
}
