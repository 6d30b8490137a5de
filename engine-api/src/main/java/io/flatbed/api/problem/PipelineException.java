package io.flatbed.api.problem;

/** The pipeline or the command line is at fault. Exit code 2. */
@SuppressWarnings("serial") // Never serialized.
public final class PipelineException extends RuntimeException {
  /** The process's exit code for such a fault. */
  public static final int EXIT_CODE = 2;

  /** Gives fact and remedy. The engine adds the step's place in the pipeline. */
  public PipelineException(String message) {
    super(message);
  }
}
