package io.flatbed.core.delivery;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.flow.Flow;
import io.flatbed.core.flow.Steps;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
  private @Nullable Corrections corrections;

  Pass(Delivery delivery, PassRemarks remarks) {
    this.delivery = delivery;
    this.pipeline = delivery.pipeline;
    this.context = delivery.scope.own(new PassContext(delivery, remarks));
  }

  BoundStep<RecordReader> openSource() throws IOException {
    Corrections past = new Corrections(delivery, context);
    Optional<ReturnedRejects> returned =
        delivery.job.inboxFile() == null
            ? Optional.empty()
            : ReturnedRejects.open(delivery.job.input(), context.limits(), past);
    if (returned.isPresent()) {
      corrections = past;
      past.takeOver(context.scope.own(returned.get()).schema());
      return new BoundStep<>(pipeline.source(), returned.get());
    }
    ConfiguredStep<Source> source = pipeline.source();
    String replayOf = delivery.job.replayOf();
    BoundStep<RecordReader> reader =
        new BoundStep<>(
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
        reader.call(RecordReader::layout).orElse(null),
        reader.call(RecordReader::hasDateCells));
    return reader;
  }

  boolean readsCorrections() {
    return corrections != null;
  }

  /** Reads the source, if it is corrections, to note which records they are of. */
  void noteCorrected(StagedFiles files) throws IOException {
    if (openSource().part() instanceof ReturnedRejects returned) {
      requireNonNull(corrections).note(returned, files);
    }
  }

  Ending run() throws IOException {
    pipeline.sinks().forEach(sink -> sink.run(() -> sink.step().setUp(context)));
    BoundStep<RecordReader> source = openSource();
    Schema columns = source.call(RecordReader::schema);
    Steps steps = Steps.bind(pipeline, columns, context);
    Set<String> usedBySteps = context.placeholdersUsed();
    List<BoundStep<SinkWriter>> sinks = new ArrayList<>();
    for (ConfiguredStep<Sink> sink : pipeline.sinks()) {
      sinks.add(
          new BoundStep<>(
              sink, context.scope.own(sink.call(() -> sink.step().open(steps.output(), context)))));
    }
    DuplicateCheck duplicates = new DuplicateCheck(delivery, context, readsCorrections());
    if (!duplicates.begin(columns, usedBySteps)) {
      return Ending.DUPLICATE;
    }

    Flow flow = new Flow(source, steps.stages(), sinks, delivery.bad, context.content);
    try {
      flow.readAll(delivery::requireWanted);
      if (!duplicates.admitRecords()) {
        return Ending.DUPLICATE;
      }
      requireEnoughRecords(flow.counts().read());
      if (!flow.finishSinks()) {
        return Ending.SPOILED;
      }
    } finally {
      context.remarks.counted(flow.counts());
    }
    sinks.forEach(sink -> sink.run(SinkWriter::close));
    context.conversionNotes().forEach(context.remarks::note);
    if (corrections != null) {
      corrections.requireNothingUndone();
    }
    duplicates.noteIfPartial(flow.counts());
    Transaction transaction = context.transaction();
    if (transaction != null) {
      transaction.prepare(flow.counts().loaded());
    }
    return Ending.READY;
  }

  private void requireEnoughRecords(long records) {
    if (corrections != null) {
      corrections.requireSomethingToAdd(records);
    } else if (records < pipeline.minRows()) {
      throw new RejectedException(
          "too-few-rows",
          "there are %d records, but there must be %d; send the whole file"
              .formatted(records, pipeline.minRows()),
          "if so few are right, lower files.min-rows");
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
