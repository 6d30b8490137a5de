package io.flatbed.api.problem;

/** The pipeline or the command line is at fault. Exit code 2. */
@SuppressWarnings("serial") // Never serialized.
public final class PipelineException extends RuntimeException {
  /** Gives fact and remedy. The engine adds the step's place in the pipeline. */
  public PipelineException(String message) {
    super(message);
  }
}
