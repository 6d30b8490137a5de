package io.flatbed.core.flow;

import io.flatbed.api.data.Batch;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.BadRecords;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A batch of a source's records, each of which is counted as loaded, filtered or bad. */
abstract class RecordsInFlight extends InFlightBatch {
  /** Where a batch stands in its input, and what is known of that input. */
  record Slot(long number, long firstRecord, BadRecords bad, Content content) {}

  final long firstRecord;
  final Content content;

  /** Those that an earlier pass found bad. */
  final BitSet knownBad;

  long[] hashes = {};
  BitSet edited = new BitSet();

  /** For each record, whether it gives some writer a row. */
  private final boolean[] written;

  /** The records whose only rows go to a gather that may yet drop them. */
  private int[] onlyGathered = {};

  private int inSinks;

  RecordsInFlight(Slot slot, int records) {
    super(slot.number());
    firstRecord = slot.firstRecord();
    content = slot.content();
    knownBad = slot.bad().among(firstRecord, records);
    written = new boolean[records];
  }

  final int records() {
    return written.length;
  }

  @Override
  final void arrived() {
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
  final void count(PassTally tally) {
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
