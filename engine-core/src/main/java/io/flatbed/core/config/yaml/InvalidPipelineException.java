package io.flatbed.core.config.yaml;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.PipelineException;
import io.flatbed.engine.Diagnostic;
import io.flatbed.engine.Place;
import java.util.List;

/** The mistakes that end the reading of a pipeline. */
@SuppressWarnings("serial") // Never serialized.
public final class InvalidPipelineException extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  public InvalidPipelineException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::toString).collect(joining("\n")));
    this.diagnostics = diagnostics;
  }

  public InvalidPipelineException(Place place, String message) {
    this(List.of(new Diagnostic(Diagnostic.Kind.MISTAKE, place, message)));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The same mistakes as text, for a caller that takes no diagnostics. */
  public PipelineException asPipelineException() {
    return new PipelineException(String.valueOf(getMessage()));
  }
}
