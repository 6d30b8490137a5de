package io.flatbed.core.delivery;

import io.flatbed.api.Environment;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.flow.Flow;
import io.flatbed.core.flow.Stages;
import io.flatbed.core.history.History;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.step.BoundStep;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.Threads;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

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

  /** Begins passes, and holds what they all need. */
  static final class Factory {
    private final Pipeline pipeline;
    private final Environment environment;
    private final Store store;
    private final History history;
    private final TargetDatabase database;
    private final SortBudget sortBudget;
    private final Threads threads;

    @Inject
    Factory(
        Pipeline pipeline,
        Environment environment,
        Store store,
        History history,
        TargetDatabase database,
        SortBudget sortBudget,
        Threads threads) {
      this.pipeline = pipeline;
      this.environment = environment;
      this.store = store;
      this.history = history;
      this.database = database;
      this.sortBudget = sortBudget;
      this.threads = threads;
    }

    Pass begin(Delivery delivery, PassRemarks remarks) {
      PassContext context =
          delivery
              .scope()
              .own(
                  new PassContext(
                      environment,
                      pipeline,
                      delivery,
                      remarks,
                      new StagedFiles(delivery.journal(), store),
                      sortBudget));
      return new Pass(
          pipeline,
          delivery,
          context,
          new Corrections(pipeline, history, database, delivery, context),
          threads);
    }
  }

  final PassContext context;
  private final Pipeline pipeline;
  private final Delivery delivery;
  private final Corrections corrections;
  private final Executor threads;
  private boolean readsCorrections;

  private Pass(
      Pipeline pipeline,
      Delivery delivery,
      PassContext context,
      Corrections corrections,
      Executor threads) {
    this.pipeline = pipeline;
    this.delivery = delivery;
    this.context = context;
    this.corrections = corrections;
    this.threads = threads;
  }

  BoundStep<RecordReader> openSource() throws IOException {

    Optional<ReturnedRejects> returned =
        delivery.job().file().isEmpty()
            ? Optional.empty()
            : ReturnedRejects.open(delivery.input().content(), context.limits(), corrections);
    if (returned.isPresent()) {
      readsCorrections = true;
      corrections.takeOver(context.scope.own(returned.get()).schema());
      return new BoundStep<>(pipeline.source(), returned.get());
    }
    ConfiguredStep<Source> source = pipeline.source();

    BoundStep<RecordReader> reader =
        new BoundStep<>(
            source,
            context.scope.own(
                source.call(
                    () ->
                        delivery.job() instanceof Job.Replay replay
                            ? ((Source.Replayable) source.step())
                                .reopen(replay.first().report().delivery(), context)
                            : source.step().open(delivery.input().content(), context))));
    context.sourceIs(
        reader.call(RecordReader::schema),
        reader.call(RecordReader::delimiter).orElse(null),
        reader.call(RecordReader::layout).orElse(null),
        reader.call(RecordReader::hasDateCells));
    return reader;
  }

  boolean readsCorrections() {
    return readsCorrections;
  }

  /** Reads the source, if it is corrections, to note which records they are of. */
  void noteCorrected(StagedFiles files) throws IOException {
    if (openSource().part() instanceof ReturnedRejects returned) {
      corrections.note(returned, files);
    }
  }

  Ending run() throws IOException {
    pipeline.sinks().forEach(sink -> sink.run(() -> sink.step().setUp(context)));
    BoundStep<RecordReader> source = openSource();
    Schema columns = source.call(RecordReader::schema);
    Stages steps = Stages.bind(pipeline, columns, context);
    Set<String> usedBySteps = context.placeholdersUsed();
    List<BoundStep<SinkWriter>> sinks = new ArrayList<>();
    for (ConfiguredStep<Sink> sink : pipeline.sinks()) {
      sinks.add(
          new BoundStep<>(
              sink, context.scope.own(sink.call(() -> sink.step().open(steps.output(), context)))));
    }
    DuplicateCheck duplicates = new DuplicateCheck(pipeline, delivery, context, readsCorrections);
    if (!duplicates.begin(columns, usedBySteps)) {
      return Ending.DUPLICATE;
    }

    Flow flow = new Flow(source, steps.stages(), sinks, delivery.bad(), context.content);
    try {
      flow.readAll(threads, delivery.permit()::require);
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
    if (readsCorrections) {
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
    if (readsCorrections) {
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
