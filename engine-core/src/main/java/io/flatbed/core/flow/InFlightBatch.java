package io.flatbed.core.flow;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.Row;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.core.flow.Recording.Rejection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One batch on its way down a route and its branches. One thread at a time works on it. */
abstract class InFlightBatch implements Rejects {
  /** The rows for one writer, in the form that it wants. */
  record Prepared(Route.End end, Batch rows) {}

  private record Cell(long record, String column) {}

  private final long number;
  private final Set<Long> bad = new HashSet<>();
  private final List<Rejection> rejections = new ArrayList<>();
  private final Set<Cell> rejectedCells = new HashSet<>();
  private final List<Prepared> prepared = new ArrayList<>();

  InFlightBatch(long number) {
    this.number = number;
  }

  /** Takes its rows down the route, once, on a worker. */
  abstract void go(Route route);

  /** Called on that worker once the rows are prepared. */
  void arrived() {}

  /** Adds to the counts, on the thread that writes, in input order. */
  abstract void count(PassTally tally);

  @Override
  public final void reject(Origin origin, Problem problem) {
    // A value that failed to convert travels on as null, which is not a second fault.
    boolean again =
        problem.column() != null && !rejectedCells.add(new Cell(origin.record(), problem.column()));
    if (!again || !problem.code().equals(Problem.REQUIRED)) {
      rejections.add(new Rejection(origin, problem));
    }
    bad.add(origin.record());
  }

  /** Lets every branch and sink check the rows, and only then takes out those of bad records. */
  final void travel(Route route) {
    try {
      go(route);
      prepared.replaceAll(ready -> new Prepared(ready.end(), withoutBad(ready.rows())));
      arrived();
    } catch (Throwable e) {
      route.allStages().forEach(stage -> stage.failed(number));
      throw e;
    }
  }

  final void reportTo(Rejects rejects) {
    rejections.forEach(rejection -> rejects.reject(rejection.origin(), rejection.problem()));
  }

  final List<Rejection> rejections() {
    return rejections;
  }

  final List<Prepared> prepared() {
    return prepared;
  }

  /** How many records it has found bad. */
  final int rejected() {
    return bad.size();
  }

  final Batch withoutBad(Batch rows) {
    return bad.isEmpty() ? rows : rows.filter(row -> !bad.contains(rows.record(row)));
  }

  /** Lets the later batches through some stages that this one has been through elsewhere. */
  final void passBy(Stream<InTurn> stages) {
    stages.forEach(stage -> stage.passBy(number));
  }

  final void follow(Route route, Batch given) {
    follow(route, 0, given);
  }

  final void follow(Route route, int firstStage, Batch given) {
    Batch changed = given;
    for (InTurn stage : route.stages.subList(firstStage, route.stages.size())) {
      changed = stage.apply(number, changed, this);
    }
    Batch rows = changed;
    Route.End end = route.end;
    if (end != null) {
      prepared.add(new Prepared(end, end.writer().call(writer -> writer.prepare(rows, this))));
    }
    BitSet taken = new BitSet();
    List<BitSet> meeting = route.branches.stream().map(branch -> meeting(branch, rows)).toList();
    meeting.forEach(taken::or);
    for (int index = 0; index < meeting.size(); index++) {
      Route branch = route.branches.get(index);
      follow(
          branch,
          branch.when != null
              ? rows.filter(meeting.get(index)::get)
              : branch.otherwise ? rows.filter(row -> !taken.get(row)) : rows);
    }
  }

  private BitSet meeting(Route branch, Batch rows) {
    BitSet meeting = new BitSet();
    if (branch.when != null) {
      branch.when.run(
          condition -> {
            for (int row = 0; row < rows.size(); row++) {
              meeting.set(row, condition.holds(new Row(rows, row), this));
            }
          });
    }
    return meeting;
  }
}
