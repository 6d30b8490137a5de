package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.SinkWriter;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Records;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.core.content.Content;
import io.flatbed.core.step.BoundStep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of records on its way to the sinks. One thread at a time works on it. */
final class InFlightBatch implements Rejects {
  private record Rejection(Origin origin, Problem problem) {}

  private record Cell(long record, String column) {}

  private final long firstRecord;
  private final int records;
  private final BitSet bad;
  private final List<Rejection> rejections = new ArrayList<>();
  private final Set<Cell> rejectedCells = new HashSet<>();
  private @Nullable Records unhashed;
  private long[] hashes = {};
  private final boolean[] isWritten;
  private Batch batch;
  private List<Batch> prepared = List.of();
  private int written;

  /** Leaves out the records that an earlier pass found bad, and rejects the unreadable. */
  InFlightBatch(Records source, long firstRecord, BitSet knownBad) {
    this.firstRecord = firstRecord;
    this.records = source.size();
    this.bad = knownBad;
    unhashed = source;
    isWritten = new boolean[records];
    Batch all = Batch.of(source, firstRecord);
    for (Records.Unreadable record : source.unreadable()) {
      if (!bad.get(record.row())) {
        reject(all.origin(record.row()), record.problem());
      }
    }
    batch = withoutBad(all);
  }

  @Override
  public void reject(Origin origin, Problem problem) {
    // A value that failed to convert travels on as null, which is not a second fault.
    boolean again =
        problem.column() != null && !rejectedCells.add(new Cell(origin.record(), problem.column()));
    if (!again || !problem.code().equals(Problem.REQUIRED)) {
      rejections.add(new Rejection(origin, problem));
    }
    bad.set(Math.toIntExact(origin.record() - firstRecord));
  }

  void hash(Content content) {
    hashes = content.hash(requireNonNull(unhashed));
    unhashed = null;
  }

  void addTo(Content content) {
    content.addRecords(hashes, isWritten);
  }

  void pass(List<BoundStep<Stage>> stages) {
    for (BoundStep<Stage> stage : stages) {
      batch = stage.call(part -> part.apply(batch, this));
    }
  }

  /** Lets every sink check the rows, and only then takes out those of bad records. */
  void prepare(List<BoundStep<SinkWriter>> sinks) {
    List<Batch> checked =
        sinks.stream().map(sink -> sink.call(part -> part.prepare(batch, this))).toList();
    prepared = checked.stream().map(this::withoutBad).toList();
    // The columns that steps made need not stay in memory while the batch waits its turn.
    batch = batch.with(List.of());

    for (Batch rows : prepared) {
      written += markRecordsOf(rows);
    }
  }

  /** Gives how many of them were not marked before. */
  private int markRecordsOf(Batch rows) {
    int fresh = 0;
    for (int row = 0; row < rows.size(); row++) {
      int record = (int) (rows.record(row) - firstRecord);
      fresh += isWritten[record] ? 0 : 1;
      isWritten[record] = true;
    }
    return fresh;
  }

  void reportTo(Rejects rejects) {
    rejections.forEach(rejection -> rejects.reject(rejection.origin(), rejection.problem()));
  }

  Batch preparedFor(int sink) {
    return prepared.get(sink);
  }

  int records() {
    return records;
  }

  /** The records that give some sink a row. */
  int written() {
    return written;
  }

  /** The good records that give none. */
  int filtered() {
    return records - bad.cardinality() - written;
  }

  private Batch withoutBad(Batch rows) {
    return bad.isEmpty()
        ? rows
        : rows.filter(row -> !bad.get((int) (rows.record(row) - firstRecord)));
  }
}
