package io.flatbed.core.flow;

import static java.util.Objects.requireNonNull;

/**
 * Records that another process has taken through some stages. Only a first pass has these, so none
 * of them is known to be bad.
 */
final class ReplayedBatch extends RecordsInFlight {
  private final Recording.Series series;
  private final Recording.Stored stored;

  ReplayedBatch(Slot slot, Recording.Series series, Recording.Stored stored) {
    super(slot, stored.records());
    this.series = series;
    this.stored = stored;
  }

  @Override
  void go(Route route) {
    Recording recording = stored.fetch().apply(firstRecord);
    if (content.isHashing() && recording.hashes().length != records()) {
      throw new IllegalStateException("a recording lacks its records' hashes");
    }
    hashes = content.isHashing() ? recording.hashes() : hashes;
    recording.rejections().forEach(rejection -> reject(rejection.origin(), rejection.problem()));
    if (series.steps().isPresent()) {
      int done = route.stagesOf(series.source()) + series.steps().getAsInt();
      passBy(route.stages.stream().limit(done));
      follow(route, done, recording.ends().get(0));
      return;
    }
    passBy(route.allStages());
    for (int sink = 0; sink < route.branches.size(); sink++) {
      prepared()
          .add(
              new Prepared(
                  requireNonNull(route.branches.get(sink).end), recording.ends().get(sink)));
    }
  }
}
