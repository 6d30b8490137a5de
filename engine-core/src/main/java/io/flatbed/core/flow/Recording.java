package io.flatbed.core.flow;

import io.flatbed.api.Source;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Origin;
import io.flatbed.api.problem.Problem;
import io.flatbed.core.step.ConfiguredStep;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * What some steps have made of a batch of records, in another process. The rows of bad records are
 * still among them.
 *
 * @param hashes one for each record, or none
 * @param ends the rows for each sink or, if only the first steps were taken, those that leave them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to box.
public record Recording(int records, long[] hashes, List<Rejection> rejections, List<Batch> ends) {
  /** One problem of a record. */
  public record Rejection(Origin origin, Problem problem) {}

  /** One that a worker is to fetch, given the number that its first record now has. */
  public record Stored(int records, LongFunction<Recording> fetch) {}

  /**
   * The recordings of an input's first records.
   *
   * @param steps how many of the part's own steps they have taken, unless they are prepared for its
   *     sinks
   * @param next gives each in turn, and then nothing
   */
  public record Series(
      ConfiguredStep<Source> source, OptionalInt steps, Supplier<Optional<Stored>> next) {}
}
