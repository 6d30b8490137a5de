package io.flatbed.core.flow;

import io.flatbed.api.RecordReader;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Stage;
import io.flatbed.api.data.Batch;
import io.flatbed.api.report.Report;
import io.flatbed.core.content.Content;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.step.BoundStep;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** The rows of one pass, from the source to the sinks. */
public final class Flow {
  private final BoundStep<RecordReader> source;
  private final List<BoundStep<Stage>> stages;
  private final List<BoundStep<SinkWriter>> sinks;
  private final BadRecords bad;
  private final Content content;

  /** How many of the first stages run on all cores; the rest run in input order. */
  private final int concurrentStages;

  private long read;
  private long taken;
  private long filtered;
  private boolean spoiled;

  public Flow(
      BoundStep<RecordReader> source,
      List<BoundStep<Stage>> stages,
      List<BoundStep<SinkWriter>> sinks,
      BadRecords bad,
      Content content) {
    this.content = content;
    this.source = source;
    this.stages = stages;
    this.sinks = sinks;
    this.bad = bad;
    concurrentStages =
        (int) stages.stream().takeWhile(stage -> stage.call(Stage::isConcurrent)).count();
  }

  /**
   * Reads every record, even once the delivery is lost, so that every problem is reported.
   *
   * @param threads those on which it reads and works ahead; {@code Runnable::run} keeps all on the
   *     caller's
   * @param checkpoint runs before each batch is written, and may end the pass by throwing
   */
  public void readAll(Executor threads, Runnable checkpoint) {
    try (OrderedWorkers<InFlightBatch> workers =
        new OrderedWorkers<>(
            threads, new BatchReader(source, stages, bad)::next, this::workAhead)) {
      for (Optional<InFlightBatch> next = workers.next(); next.isPresent(); next = workers.next()) {
        checkpoint.run();
        deliver(next.get());
      }
    }
    bad.outOf(read);
    for (BoundStep<Stage> stage : stages) {
      lateCall(() -> stage.run(part -> part.finish(bad)));
    }
  }

  /** Finishes the sinks, and tells whether they now hold just the good records. */
  public boolean finishSinks() {
    for (BoundStep<SinkWriter> sink : sinks) {
      if (isWorthWriting()) {
        lateCall(() -> sink.run(part -> part.finish(bad)));
      }
    }
    return isWorthWriting();
  }

  /** The counts so far. Only a record of which a sink has taken a row is loaded. */
  public Report.Counts counts() {
    return new Report.Counts(read, taken, bad.count(), filtered);
  }

  private void workAhead(InFlightBatch inFlight) {
    inFlight.hash(content);
    inFlight.pass(stages.subList(0, concurrentStages));
    if (concurrentStages == stages.size()) {
      inFlight.prepare(sinks);
    }
  }

  private void deliver(InFlightBatch inFlight) {
    if (concurrentStages < stages.size()) {
      inFlight.pass(stages.subList(concurrentStages, stages.size()));
      inFlight.prepare(sinks);
    }
    inFlight.reportTo(bad);

    inFlight.addTo(content);
    read += inFlight.records();
    filtered += inFlight.filtered();

    for (int index = 0; index < sinks.size(); index++) {
      BoundStep<SinkWriter> sink = sinks.get(index);
      Batch batch = inFlight.preparedFor(index);
      // A spoiled pass still writes, so that it finds all the rows that a sink refuses.
      if (batch.size() > 0 && !bad.isPastAllowance()) {
        lateCall(() -> sink.run(part -> part.write(batch, bad)));
      }
    }
    if (!bad.isPastAllowance()) {
      taken += inFlight.written();
    }
  }

  private boolean isWorthWriting() {
    return !spoiled && !bad.isPastAllowance();
  }

  /** A record that turns out bad now may already be in a sink, which spoils the pass. */
  private void lateCall(Runnable call) {
    long before = bad.count();
    call.run();
    spoiled |= bad.count() > before;
  }
}
