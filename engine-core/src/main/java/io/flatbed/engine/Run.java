package io.flatbed.engine;

import io.flatbed.api.problem.PipelineException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A turn at a feed, which holds the pipeline's lock and connections until it is closed. One thread
 * at a time uses it.
 *
 * <p>Before its first delivery it finishes whatever an earlier run left, and compares the database
 * with the history. After a failure, there or later, it is {@linkplain #isHalted halted}, so that
 * no file overtakes one that must be tried again. Its {@link RunListener} hears of every result.
 *
 * <p>Each method throws a {@link PipelineException} where the pipeline or the request is at fault.
 */
public interface Run extends Closeable {
  /** What waits to be delivered, in order; nothing if the run is halted. */
  List<DeliveryRequest> due() throws IOException;

  /**
   * Takes one delivery to its outcome.
   *
   * @return nothing if the run is halted, the file has gone or is no longer due, the pipeline's
   *     needs hold it, or its {@code if} is false
   */
  Optional<Result> deliver(DeliveryRequest request, Cancellation cancellation) throws IOException;

  /** Delivers each in turn, and none if one is at fault, as a named file is that does not exist. */
  void deliverAll(List<DeliveryRequest> requests, Cancellation cancellation) throws IOException;

  /**
   * Delivers all that is {@link #due}, and then fails if there were fewer new files than {@code
   * files.expect}.
   */
  void deliverDue(Cancellation cancellation) throws IOException;

  /** Whether it delivers no more. A later run tries again. */
  boolean isHalted();

  /**
   * Delivers a submission in a dry run, and keeps what a person needs in order to mend it.
   *
   * @param folder gets the reject files
   * @return nothing if the run is halted, or the pipeline's {@code if} is false
   */
  Optional<Trial> tryOut(Submission submission, Path folder, Cancellation cancellation)
      throws IOException;
}
