package io.flatbed.engine;

import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Flatbed inside a Java program. One engine serves any number of pipelines, which share its threads
 * and memory, and is safe for any thread.
 *
 * <p>Bad data and a failing database or disk are {@link Result}s, and a pipeline's mistakes are
 * {@link Diagnostic}s. What remains is thrown, and {@link #explain} puts it into words.
 */
public interface Engine extends AutoCloseable {
  /** Starts on an engine. */
  static EngineBuilder builder() {
    return new EngineBuilder();
  }

  /** The release, such as {@code 0.1.0}. */
  String version();

  /**
   * Reads a pipeline and its connections, as any project that lists it has them. It connects to
   * nothing, and changes nothing.
   */
  Loaded load(PipelineText pipeline, Settings settings);

  /**
   * Reads the project in a folder. A pipeline's own mistakes are among {@link Project#pipelines}.
   *
   * @throws PipelineException if {@code flatbed.yaml} has any, or no environment is chosen
   */
  Project project(Path folder, Settings settings);

  /**
   * Prepares to watch some feeds of this engine.
   *
   * @param listener is called from several threads
   * @throws PipelineException if one has neither files nor a schedule nor needs, or two would move
   *     the same files
   */
  Watch watch(List<Feed> feeds, RunListener listener) throws IOException;

  /** Like {@link Feed#history}, even while the pipeline's steps have mistakes. */
  HistoryPage history(PipelineText pipeline, Settings settings, HistoryQuery query)
      throws IOException;

  /** What the installed plugins offer. */
  StepCatalog catalog();

  /** The same, with the plugins beside a pipeline's file. */
  StepCatalog catalog(Path pipeline);

  /**
   * Runs one of {@link StepCatalog#commands}.
   *
   * @param options the values of each, by its name
   * @param pipeline for a command that takes one, or a project's folder; any other works in the
   *     current folder
   * @param out takes what it prints, as UTF-8
   */
  void command(
      String name,
      Map<String, List<String>> options,
      Optional<PipelineText> pipeline,
      Settings settings,
      OutputStream out);

  /**
   * Does an assignment of a {@link Cluster}, and gives the answer. It takes passwords and other
   * values of the environment from this process.
   */
  String work(String assignment) throws IOException;

  /** Says what went wrong in an operator's words, with no password. */
  String explain(Throwable error);

  /** A text without the passwords of any pipeline that was loaded. */
  String redact(String text);

  /**
   * Does now what the first delivery would wait for. A program that is short of time calls it on
   * another thread.
   */
  void warmUp();

  /**
   * Ends the engine's threads. Close its runs first. Plugins stay loaded, as JDBC drivers require.
   */
  @Override
  void close();
}
