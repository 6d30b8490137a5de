package io.flatbed.engine;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import java.util.List;

/** What came of reading a pipeline: a feed, or every mistake in it. */
public sealed interface Loaded {
  /**
   * The feed.
   *
   * @throws PipelineException if there are mistakes, a line for each
   */
  Feed feed();

  /** The mistakes, by file and line; none if there is a feed. */
  List<Diagnostic> diagnostics();

  /** A pipeline with no mistakes. */
  record Valid(Feed feed) implements Loaded {
    @Override
    public List<Diagnostic> diagnostics() {
      return List.of();
    }
  }

  /** A pipeline with at least one. */
  record Invalid(List<Diagnostic> diagnostics) implements Loaded {
    @Override
    public Feed feed() {
      throw new PipelineException(
          diagnostics.stream().map(Diagnostic::toString).collect(joining("\n")));
    }
  }
}
