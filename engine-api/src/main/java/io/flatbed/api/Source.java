package io.flatbed.api;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.pf4j.ExtensionPoint;

/**
 * Turns an input into records. Listing, waiting, unzipping, fingerprints and archiving are the
 * engine's work.
 */
public interface Source extends ExtensionPoint {
  /**
   * Starts reading. It is called once for each pass, and again to write a reject file; every call
   * must give the same records in the same order.
   *
   * @throws RejectedException if the input as a whole cannot be read as this format
   */
  RecordReader open(Input input, Context context) throws IOException;

  /** Whether deliveries are files. If not, each run is one delivery with an empty input. */
  default boolean readsFiles() {
    return true;
  }

  /**
   * Called after a delivery's outcome is settled, at least once, and perhaps by a later run: the
   * moment to drop whatever the source kept for it.
   */
  default void settled(String delivery, Outcome outcome, Environment environment)
      throws IOException {}

  /**
   * The placeholders that it may {@linkplain Context#define define}, if it can tell. {@code flatbed
   * check} reports any other.
   */
  default Optional<Set<String>> defines() {
    return Optional.empty();
  }

  /**
   * For a source that reads no files: fewer records than this reject a delivery, as under {@code
   * files.min-rows}.
   */
  default Optional<Long> leastRecords() {
    return Optional.empty();
  }

  /**
   * Whether it leaves out what earlier deliveries had, so that a sink must not take that to be
   * gone.
   */
  default boolean isIncremental() {
    return false;
  }

  /**
   * Whether another process that sees the file may read it in this one's place. It then gets no
   * connection, and must define its placeholders as it opens.
   */
  default boolean isIndependent() {
    return false;
  }

  /** An independent source that can read the byte ranges of a file apart from each other. */
  interface Ranged extends Source {
    /** No range is shorter, in bytes. */
    int LEAST_RANGE = 2 << 20;

    /**
     * Some bytes of a file. Ranges that follow each other share out its records, each to one.
     *
     * @param to {@link Long#MAX_VALUE} for all the rest, which is read with true counts of what is
     *     before it. Any other range gets 0 for both.
     */
    record Range(long from, long to, long linesBefore, long recordsBefore) {}

    /**
     * Reads a range from a guess at the state in which it starts. The engine uses its records only
     * if the range before has ended in that state.
     */
    interface RangeReader extends RecordReader {
      /** The state that it has guessed. */
      String start();

      /**
       * After its last record: how it has ended; or nothing, if it has met what only a reading of
       * all the rest can judge.
       */
      Optional<End> end();
    }

    /** The state in which a range ends, and how many lines its records and gaps take. */
    record End(String state, long lines) {}

    /**
     * Like {@link Source#open}, with no remarks on the file's top. It gives nothing if these
     * options or this input allow no ranges.
     */
    Optional<RangeReader> open(Input input, Range range, Context context) throws IOException;
  }

  /** A source that may find several inputs in one file, such as the sheets of a workbook. */
  interface Divisible extends Source {
    /**
     * Their names, in the order in which to read them; none to have the file read by {@link
     * Source#open}.
     */
    List<String> inputs(Input file, Context context) throws IOException;

    /** Like {@link Source#open}, for one of those. */
    RecordReader open(Input file, String input, Context context) throws IOException;
  }

  /** A source that keeps what it read, for {@code flatbed replay}. */
  interface Replayable extends Source {
    /**
     * Like {@link #open}, but reads what was kept of an earlier delivery.
     *
     * @throws PipelineException if nothing was
     */
    RecordReader reopen(String delivery, Context context) throws IOException;
  }
}
