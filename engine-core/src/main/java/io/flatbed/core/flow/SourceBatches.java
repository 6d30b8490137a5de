package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Records;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers a source's records, and cuts them into batches. */
final class SourceBatches implements Supplier<Optional<InFlightBatch>> {
  private final BoundStep<RecordReader> source;
  private final BadRecords bad;
  private final Content content;
  private final int mostRecords;
  private Records current = new Records(List.of(), new long[0], List.of(), null);
  private int taken;
  private long nextRecord;
  private long batches;

  SourceBatches(
      BoundStep<RecordReader> source,
      long firstRecord,
      int mostRecords,
      BadRecords bad,
      Content content) {
    this.source = source;
    this.mostRecords = mostRecords;
    this.bad = bad;
    this.content = content;
    nextRecord = firstRecord;
  }

  @Override
  public Optional<InFlightBatch> get() {
    while (taken == current.size()) {
      Optional<Records> more = source.call(reader -> Optional.ofNullable(reader.next()));
      if (more.isEmpty()) {
        return Optional.empty();
      }
      current = more.get();
      taken = 0;
    }
    int size = Math.min(mostRecords, current.size() - taken);
    InFlightBatch batch = new OfRecords(batches++, current.slice(taken, taken + size), nextRecord);
    taken += size;
    nextRecord += size;
    return Optional.of(batch);
  }

  private final class OfRecords extends InFlightBatch {
    private final long firstRecord;
    private final BitSet knownBad;

    /** For each record, whether it gives some writer a row. */
    private final boolean[] written;

    private @Nullable Records records;
    private long[] hashes = {};
    private BitSet edited = new BitSet();

    /** The records whose only rows go to a gather that may yet drop them. */
    private int[] onlyGathered = {};

    private int inSinks;

    OfRecords(long number, Records records, long firstRecord) {
      super(number);
      this.records = records;
      this.firstRecord = firstRecord;
      knownBad = bad.among(firstRecord, records.size());
      written = new boolean[records.size()];
    }

    /** Leaves out the records that an earlier pass found bad, and rejects the unreadable. */
    @Override
    Batch start() {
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
      return withoutBad(knownBad.isEmpty() ? all : all.filter(row -> !knownBad.get(row)));
    }

    @Override
    void arrived() {
      for (Prepared ready : prepared()) {
        inSinks += ready.end().passesOn() ? 0 : mark(ready.rows());
      }
      if (prepared().stream().anyMatch(ready -> ready.end().passesOn())) {
        boolean[] direct = written.clone();
        prepared().forEach(ready -> mark(ready.rows()));
        onlyGathered =
            IntStream.range(0, written.length)
                .filter(record -> written[record] && !direct[record])
                .toArray();
      }
    }

    @Override
    void count(PassTally tally) {
      content.addRecords(hashes, written, edited);
      tally.read(
          written.length,
          inSinks,
          written.length - knownBad.cardinality() - rejected() - inSinks - onlyGathered.length);
      for (int record : onlyGathered) {
        tally.gathered(firstRecord + record);
      }
    }

    /** Gives how many of the rows' records were not marked before. */
    private int mark(Batch rows) {
      int fresh = 0;
      for (int row = 0; row < rows.size(); row++) {
        int record = (int) (rows.record(row) - firstRecord);
        fresh += written[record] ? 0 : 1;
        written[record] = true;
      }
      return fresh;
    }
  }
}
