package io.flatbed.engine;

import io.flatbed.api.commit.Effect;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.report.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A pipeline that is ready to run. It holds no lock or connection itself, and is safe for any
 * thread.
 */
public interface Feed {
  /** The pipeline's name. */
  String name();

  /** The file that it stands in. */
  Path file();

  /** What its sinks declare that they change. */
  List<Effect> effects();

  /**
   * Takes the pipeline's lock, to deliver.
   *
   * @throws FailedException if another run has it, in this process or another
   */
  Run begin(RunOptions options, RunListener listener) throws IOException;

  /**
   * Looks at the inbox, connections and tables, and changes nothing. One thing that is wrong does
   * not hide the others.
   */
  List<Diagnostic> check() throws IOException;

  /**
   * The first rows of the first file that matches, or of a source that reads none. No sink is
   * opened, and nothing is recorded.
   */
  PreviewResult preview(int rows) throws IOException;

  /** The same for a file anywhere. */
  PreviewResult preview(Path file, int rows) throws IOException;

  /** A page of its past deliveries. */
  HistoryPage history(HistoryQuery query) throws IOException;

  /**
   * Like {@link #begin}, but waits for the lock, and for a place among those of its project that
   * are at work; gives nothing if that is cancelled.
   */
  Optional<Run> awaitRun(RunOptions options, RunListener listener, Cancellation cancellation)
      throws IOException;

  /** The way of its rows. */
  Outline outline();

  /**
   * Makes sure that its inbox would take a file of this name.
   *
   * @throws PipelineException if not, with the remedy
   */
  void requireFittingName(String name);

  /**
   * Writes one of a delivery's {@linkplain Report#rejectFiles reject files} as plain text, less the
   * records that have been corrected since.
   *
   * @param number its place among them, from 0
   */
  void copyRejects(String delivery, int number, OutputStream out) throws IOException;

  /** The same as data, which is kept in a file that the caller names and deletes. */
  BadRecordList badRecords(String delivery, int number, Path copy) throws IOException;
}
