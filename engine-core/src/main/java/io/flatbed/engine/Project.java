package io.flatbed.engine;

import io.flatbed.api.problem.PipelineException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The pipelines that a {@code flatbed.yaml} lists, in one environment. It is safe for any thread.
 */
public interface Project {

  /**
   * Each pipeline by its name, after those that it needs. One whose name cannot be read goes by its
   * file.
   */
  Map<String, Loaded> pipelines();

  /**
   * The same project, with only these to run, show or test. They still wait for the others.
   *
   * @throws PipelineException if one is not there
   */
  Project only(Collection<String> names);

  /**
   * Delivers all that is due, each pipeline after its needs and side by side with the others.
   *
   * @param listener is called from several threads
   * @return why some pipelines could not run, where no result says so
   */
  List<Diagnostic> run(RunOptions options, RunListener listener, Cancellation cancellation);

  /**
   * Prepares to watch them, and any that are added. The listener is called from several threads.
   */
  Watch watch(RunListener listener);

  /** How each stands now. It changes nothing. */
  List<FeedStatus> status();

  /** Keeps each from being run with its project or watched, in any process, or lets it be again. */
  void setPaused(boolean paused) throws IOException;

  /**
   * Runs each folder under {@code tests} in a scratch copy of the project.
   *
   * @throws PipelineException if there is none
   */
  void test(Consumer<TestResult> results, Cancellation cancellation) throws IOException;

  /** Its folder's name, and its environment's if it has any. */
  String name();

  /** The private folder that has its state in this environment. It is made if need be. */
  Path stateFolder() throws IOException;

  /**
   * What it says of the console. A {@link #watch} takes up edits to that too.
   *
   * @throws PipelineException if there are mistakes
   */
  ConsoleOptions console();

  /**
   * Its deliveries, for a program that asks often. Keep it, since each starts by reading them all.
   */
  ProjectHistory history();
}
