package io.flatbed.engine;

import io.flatbed.api.commit.Effect;
import io.flatbed.api.problem.FailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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
}
