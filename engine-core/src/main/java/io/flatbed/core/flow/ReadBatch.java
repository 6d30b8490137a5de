package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Records;
import org.jspecify.annotations.Nullable;

/** Records as a source has read them. */
final class ReadBatch extends RecordsInFlight {
  private @Nullable Records records;

  ReadBatch(Slot slot, Records records) {
    super(slot, records.size());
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
