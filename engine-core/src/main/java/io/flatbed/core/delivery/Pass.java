package io.flatbed.core.delivery;

import io.flatbed.api.Environment;
import io.flatbed.api.commit.Transaction;
import io.flatbed.api.store.Store;
import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.config.Part;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.context.PassRemarks;
import io.flatbed.core.flow.PartFlow;
import io.flatbed.core.flow.PassTally;
import io.flatbed.core.history.AppendLog;
import io.flatbed.core.history.History;
import io.flatbed.core.inbox.FormerNames;
import io.flatbed.core.ledger.TargetDatabase;
import io.flatbed.core.reject.ReturnedRejects;
import io.flatbed.core.sort.SortBudget;
import io.flatbed.core.support.Threads;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/** One attempt to move a delivery's rows from its inputs into the sinks. */
final class Pass implements AutoCloseable {
  /** How a pass ends. */
  enum Ending {
    /** The sinks hold just the good records. */
    READY,
    /** Bad records came to light late, or there are too many. */
    SPOILED,
    /** Some inputs were appended before, and another pass is to leave them out. */
    SOME_LEFT_OUT,
    DUPLICATE
  }

  /** Begins passes, and holds what they all need. */
  static final class Factory {
    private final Environment environment;
    private final Store store;
    private final History history;
    private final FormerNames formerNames;
    private final AppendLog appended;
    private final TargetDatabase database;
    private final SortBudget sortBudget;
    private final Threads threads;
    private final Warnings warnings;

    @Inject
    Factory(
        Environment environment,
        Store store,
        History history,
        FormerNames formerNames,
        AppendLog appended,
        TargetDatabase database,
        SortBudget sortBudget,
        Threads threads,
        Warnings warnings) {
      this.warnings = warnings;
      this.environment = environment;
      this.store = store;
      this.history = history;
      this.formerNames = formerNames;
      this.appended = appended;
      this.database = database;
      this.sortBudget = sortBudget;
      this.threads = threads;
    }

    Pass begin(Delivery delivery, PassRemarks remarks) {
      return new Pass(
          this,
          delivery
              .scope()
              .own(
                  new PassState(
                      environment,
                      delivery.pipeline(),
                      delivery,
                      remarks,
                      new StagedFiles(delivery.journal(), store, delivery.scratch()),
                      sortBudget,
                      history,
                      formerNames,
                      appended,
                      threads)));
    }

    Corrections corrections(Delivery delivery, ObjLongConsumer<ReturnedRejects.Place> places) {
      return new Corrections(delivery.pipeline(), history, database, delivery, places);
    }
  }

  /** A part whose steps are bound and whose sinks are open. */
  record OpenPart(Part part, PartReadings inputs, PartFlow flow) {}

  final PassState state;
  private final Factory factory;
  private final Pipeline pipeline;
  private final Delivery delivery;
  private final Wholeness wholeness;

  private Pass(Factory factory, PassState state) {
    this.factory = factory;
    this.state = state;
    pipeline = state.pipeline;
    delivery = state.delivery;
    wholeness = new Wholeness(delivery.inputs(), pipeline.leastRecords());
  }

  Reading reading(PartInput input) {
    return new Reading(input, state, factory);
  }

  /** The parts that have an input to load. */
  List<Part> parts() {
    return pipeline.parts().stream()
        .filter(part -> !delivery.inputs().toLoad(part).isEmpty())
        .toList();
  }

  OpenPart open(Part part, PassTally tally, PartReadings.SinkOpener sinks) throws IOException {
    PartReadings inputs =
        new PartReadings(
            state, delivery.inputs().toLoad(part).stream().map(this::reading).toList(), sinks);
    return new OpenPart(
        part,
        inputs,
        new PartFlow(part, pipeline.formats(), inputs.columns(), inputs, tally, factory.threads));
  }

  /** Every part is opened before any row moves, since making a work table may commit. */
  Ending run() throws IOException {
    delivery.inputs().turnTo(Optional.empty());
    delivery.inputs().all().forEach(input -> input.leftOutBecause.ifPresent(state.remarks::note));
    for (Part part : parts()) {
      part.sinks()
          .forEach(
              sink ->
                  sink.run(
                      () ->
                          sink.step()
                              .setUp(
                                  new StepContext(state, sink, StepContext.Role.SINK, List.of()))));
    }
    PassTally tally = new PassTally(delivery.bad());
    List<OpenPart> parts = new ArrayList<>();
    for (Part part : parts()) {
      parts.add(
          open(
              part,
              tally,
              (branch, columns, context) -> branch.sink().step().open(columns, context)));
    }
    delivery.inputs().turnTo(Optional.empty());
    List<Reading> readings =
        parts.stream().flatMap(part -> part.inputs().readings().stream()).toList();
    if (readings.isEmpty()) {
      return Ending.DUPLICATE;
    }
    StepContext.valuesOf(readings)
        .data()
        .forEach(
            (name, value) -> {
              if (!name.startsWith("file.") || readings.get(0).input.corrections) {
                delivery.values().define(name, value);
              }
            });
    DuplicateCheck duplicates =
        delivery.inputs().areSeveral()
            ? new SeveralInputsCheck(state, readings)
            : new OneInputCheck(state, readings.get(0));
    Ending ending = duplicates.begin();
    if (ending == Ending.READY) {
      parts.forEach(part -> wholeness.requireAllRecords(part.part(), part.flow()));
    }
    try {
      for (int index = 0; ending == Ending.READY && index < parts.size(); index++) {
        ending = load(parts.get(index), index == parts.size() - 1, tally, duplicates);
      }
    } finally {
      state.remarks.counted(tally.counts());
    }
    if (ending == Ending.READY) {
      finish(parts, readings, tally, duplicates);
    }
    return ending;
  }

  /**
   * A later part would blame its rows for what an earlier one failed to write, and so is not read
   * after one that is spoiled.
   */
  private Ending load(OpenPart part, boolean last, PassTally tally, DuplicateCheck duplicates)
      throws IOException {

    Ending ending = Ending.READY;
    ClusterReading inputs = ClusterReading.begin(state, part, factory.warnings);
    for (int index = 0; index < part.inputs().readings().size(); index++) {
      Ending ofInput = read(part, inputs, index, tally, duplicates);
      ending = ofInput == Ending.READY ? ending : ofInput;
    }
    if (last) {
      delivery.bad().outOf(tally.counts().read());
    }
    if (ending != Ending.READY) {
      return ending;
    }
    part.inputs().turnTo(IntStream.range(0, part.inputs().readings().size()).boxed().toList());
    part.flow().finishSteps(delivery.permit()::require);
    if (last) {
      wholeness.requireRecordsInAll(tally.counts().read());
    }
    if (part.flow().finishSinks()) {
      return Ending.READY;
    }
    if (!last && delivery.bad().isPastAllowance()) {
      state.remarks.note("the later parts were not read, since their rows may rest on these");
    }
    return Ending.SPOILED;
  }

  private Ending read(
      OpenPart part, ClusterReading inputs, int index, PassTally tally, DuplicateCheck duplicates)
      throws IOException {
    Reading reading = part.inputs().readings().get(index);
    long first = tally.counts().read();
    long writtenBefore = tally.written();
    part.inputs().turnTo(List.of(index));
    delivery.inputs().beginsAt(first, reading.input);
    duplicates.beforeReading(reading);
    inputs.read(index);
    part.inputs().release(index);
    long records = tally.counts().read() - first;
    Ending ending =
        duplicates.afterReading(
            reading, new InputCounts(first, records, tally.written() - writtenBefore));
    if (ending == Ending.READY) {
      wholeness.requireRecordsIn(reading.input, records);
      reading.corrections.ifPresent(corrections -> corrections.requireSomethingToAdd(records));
    }
    return ending;
  }

  private void finish(
      List<OpenPart> parts, List<Reading> readings, PassTally tally, DuplicateCheck duplicates)
      throws IOException {
    delivery.inputs().turnTo(Optional.empty());
    parts.forEach(part -> part.flow().closeSinks());
    state.converters.notes().forEach(state.remarks::note);
    for (Reading reading : readings) {
      if (reading.corrections.isPresent()) {
        reading.corrections.get().requireNothingUndone(state);
      }
    }
    duplicates.finish();
    Transaction transaction = state.transaction();
    if (transaction != null) {
      transaction.prepare(tally.counts().loaded());
    }
  }

  @Override
  public void close() {
    state.close();
  }
}
