package io.flatbed.core.flow;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.flatbed.api.RecordReader;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Stage;
import io.flatbed.api.commit.TableEffect;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.Formats;
import io.flatbed.api.problem.Rejects;
import io.flatbed.core.config.Part;
import io.flatbed.core.content.Content;
import io.flatbed.core.step.BoundStep;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The rows of one part in one pass, from its inputs through any gathers to its sinks. The caller
 * has each input {@link #read}, then calls {@link #finishSteps}, and last {@link #finishSinks}.
 */
public final class PartFlow {
  private static final int MOST_ROWS = 20_000;

  private final RouteBinder routes;
  private final PassTally tally;
  private final Executor threads;

  /**
   * Binds the steps, and opens the sinks.
   *
   * @param inputs the columns of each input
   * @param threads those on which it reads and works ahead; {@code Runnable::run} keeps all on the
   *     caller's
   */
  public PartFlow(
      Part part,
      Formats formats,
      List<Schema> inputs,
      Surroundings surroundings,
      PassTally tally,
      Executor threads) {
    this.tally = tally;
    this.threads = threads;
    routes = new RouteBinder(part, formats, inputs, surroundings);
  }

  /** Whether some rows come out only once all are in. */
  public boolean gathers() {
    return !routes.gathers.isEmpty();
  }

  /**
   * A table whose rows it overwrites with sums, which are wrong unless they are of all the records.
   */
  public Optional<String> tableOfSums() {
    return routes.sinks.stream()
        .filter(RouteBinder.Opened::summarized)
        .flatMap(
            sink -> Streams.stream(Iterables.filter(sink.branch().effects(), TableEffect.class)))
        .filter(effect -> effect.kind() != TableEffect.Kind.APPENDS)
        .map(TableEffect::table)
        .findFirst();
  }

  /**
   * Reads every record of an input, even once the delivery is lost, so that every problem is
   * reported.
   *
   * @param recorded its first records, if another process has worked on them
   * @param source the rest
   * @param checkpoint runs before each batch is written, and may end the reading by throwing
   */
  public void read(
      int input,
      Optional<Recording.Series> recorded,
      Optional<BoundStep<RecordReader>> source,
      Content content,
      Runnable checkpoint) {
    Route route = routes.ofInputs.get(input);
    boolean hasEffects = route.allStages().anyMatch(stage -> stage.stage().call(Stage::hasEffects));
    run(
        new SourceBatches(
            recorded, source, tally.counts().read(), mostRecords(input), tally.bad(), content),
        route,
        hasEffects ? tally.late(false) : tally.bad(),
        checkpoint);
  }

  /** The same with none recorded. */
  public void read(
      int input, BoundStep<RecordReader> source, Content content, Runnable checkpoint) {
    read(input, Optional.empty(), Optional.of(source), content, checkpoint);
  }

  /** How many records a batch of an input may have. */
  public int mostRecords(int input) {
    return routes.ofInputs.get(input).mostRows(MOST_ROWS);
  }

  /**
   * Takes the one input's records up to the sinks' writing, on this thread, for another process to
   * go on with.
   */
  public void record(
      BoundStep<RecordReader> source,
      Content content,
      int mostRecords,
      Consumer<Recording> recordings) {
    SourceBatches batches =
        new SourceBatches(
            Optional.empty(), Optional.of(source), 0, mostRecords, tally.bad(), content);
    for (Optional<RecordsInFlight> next = batches.next(); next.isPresent(); next = batches.next()) {
      RecordsInFlight batch = next.get();
      batch.go(routes.ofInputs.get(0));
      recordings.accept(
          new Recording(
              batch.records(),
              batch.hashes,
              batch.rejections(),
              batch.prepared().stream().map(InFlightBatch.Prepared::rows).toList()));
    }
  }

  /** Ends the steps, and sends what each gather gives on its way. */
  public void finishSteps(Runnable checkpoint) {
    routes.ofInputs.forEach(this::finishStages);
    for (RouteBinder.Gathered gathered : routes.gathers) {
      Route route = gathered.route();
      if (!route.summarized || tally.isClean()) {
        gathered.gathering().run(gathering -> gathering.finish(tally.late(gathered.ofSummaries())));
        run(
            new GatheredBatches(gathered.gathering(), route.summarized, route.mostRows(MOST_ROWS)),
            route,
            tally.late(route.summarized),
            checkpoint);
        finishStages(route);
      }
    }
  }

  /** Finishes the sinks, and tells whether they now hold just the good records. */
  public boolean finishSinks() {
    for (RouteBinder.Opened sink : routes.sinks) {
      tally.refuseBadSummaries();
      if (tally.isClean()) {
        sink.writer().run(writer -> writer.finish(tally.late(sink.summarized())));
      }
    }
    tally.refuseBadSummaries();
    return tally.isClean();
  }

  public void closeSinks() {
    routes.sinks.forEach(sink -> sink.writer().run(SinkWriter::close));
  }

  private void run(
      Supplier<Optional<InFlightBatch>> batches,
      Route route,
      Rejects onTheWay,
      Runnable checkpoint) {
    Rejects late = tally.late(route.summarized);
    try (OrderedWorkers<InFlightBatch> workers =
        new OrderedWorkers<>(threads, batches, batch -> batch.travel(route))) {
      for (Optional<InFlightBatch> next = workers.next(); next.isPresent(); next = workers.next()) {
        checkpoint.run();
        next.get().reportTo(onTheWay);
        next.get().count(tally);
        next.get().prepared().forEach(ready -> write(ready, late));
      }
    }
  }

  /**
   * A spoiled pass still writes, to find all the rows that a sink refuses. A lost one still
   * gathers, for the steps that follow.
   */
  private void write(InFlightBatch.Prepared ready, Rejects late) {
    if (ready.rows().size() > 0 && (ready.end().passesOn() || !tally.bad().isPastAllowance())) {
      ready.end().writer().run(writer -> writer.write(ready.rows(), late));
    }
  }

  private void finishStages(Route route) {
    route
        .allStages()
        .forEach(stage -> stage.stage().run(part -> part.finish(tally.late(route.summarized))));
  }
}
