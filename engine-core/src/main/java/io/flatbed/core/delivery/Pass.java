package io.flatbed.core.delivery;

import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.commit.HistoryEntry;
import io.flatbed.core.flow.Bound;
import io.flatbed.core.flow.Flow;
import io.flatbed.core.flow.Steps;
import io.flatbed.core.pipeline.Configured;
import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.reject.ReturnedRejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One attempt to move a delivery's rows from the source into the sinks. */
final class Pass implements AutoCloseable {
  /** How a pass ends. */
  enum Ending {
    /** The sinks hold just the good records. */
    READY,
    /** Bad records came to light late, or there are too many. */
    SPOILED,
    DUPLICATE
  }

  final PassContext context;

  private final Delivery delivery;
  private final Pipeline pipeline;

  Pass(Delivery delivery, Findings findings) {
    this.delivery = delivery;
    this.pipeline = delivery.pipeline;
    this.context = delivery.scope.own(new PassContext(delivery, findings));
  }

  Bound<RecordReader> openSource() throws IOException {
    Optional<ReturnedRejects> returned =
        delivery.job.arrival() == null
            ? Optional.empty()
            : ReturnedRejects.open(
                delivery.job.input(),
                context.limits(),
                id -> delivery.history.find(id).map(entry -> entry.report().outcome()));
    if (returned.isPresent()) {
      return corrections(context.scope.own(returned.get()));
    }
    Configured<Source> source = pipeline.source();
    String replayOf = delivery.job.replayOf();
    Bound<RecordReader> reader =
        new Bound<>(
            source,
            context.scope.own(
                source.call(
                    () ->
                        replayOf == null
                            ? source.step().open(delivery.job.input(), context)
                            : ((Source.Replayable) source.step()).reopen(replayOf, context))));
    context.sourceIs(
        reader.call(RecordReader::schema),
        reader.call(RecordReader::delimiter).orElse(null),
        reader.call(RecordReader::layout).orElse(null));
    return reader;
  }

  /**
   * Corrected records are read as their first delivery was, with the values that its source
   * defined.
   */
  private Bound<RecordReader> corrections(ReturnedRejects reader) throws IOException {
    Optional<HistoryEntry> first = delivery.history.find(reader.firstDelivery().orElse("none"));
    first.ifPresent(
        entry -> {
          entry
              .values()
              .forEach(
                  (name, value) ->
                      context.define(name, delivery.job.values().getOrDefault(name, value)));
          context.findings.note("these are corrections to delivery " + entry.report().delivery());
        });
    context.sourceIs(reader.schema(), first.map(HistoryEntry::delimiter).orElse(null), null);
    return new Bound<>(pipeline.source(), reader);
  }

  Ending run() throws IOException {
    pipeline.sinks().forEach(sink -> sink.run(() -> sink.step().setUp(context)));
    Bound<RecordReader> source = openSource();
    Steps steps = Steps.bind(pipeline, source.call(RecordReader::schema), context);
    String variant = context.variant();
    List<Bound<SinkWriter>> sinks = new ArrayList<>();
    for (Configured<Sink> sink : pipeline.sinks()) {
      sinks.add(
          new Bound<>(
              sink, context.scope.own(sink.call(() -> sink.step().open(steps.output(), context)))));
    }
    Transaction transaction = context.transaction();
    if (transaction != null
        && !new LedgerGate(delivery, transaction, variant).admit(context.findings)) {
      return Ending.DUPLICATE;
    }

    Flow flow = new Flow(source, steps.stages(), sinks, delivery.bad);
    try {
      flow.readAll(delivery::requireWanted);
      requireEnoughRecords(flow.counts().read());
      if (!flow.finishSinks()) {
        return Ending.SPOILED;
      }
    } finally {
      context.findings.counted(flow.counts());
    }
    sinks.forEach(sink -> sink.run(SinkWriter::close));
    context.conversionNotes().forEach(context.findings::note);
    if (transaction != null) {
      transaction.prepare(flow.counts().loaded());
    }
    return Ending.READY;
  }

  private void requireEnoughRecords(long records) {
    if (records < pipeline.minRows()) {
      throw new RejectedException(
          "too-few-rows",
          "there are %d records, but files.min-rows asks for %d; send the whole file, or lower min-rows"
              .formatted(records, pipeline.minRows()));
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
