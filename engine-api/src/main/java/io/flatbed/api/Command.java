package io.flatbed.api;

import java.io.IOException;
import java.io.OutputStream;
import org.pf4j.ExtensionPoint;

/**
 * A subcommand of {@code flatbed}. Its {@link Option.Form#INLINE inline} options are positional
 * arguments, and the others are {@code --flags}.
 */
public interface Command extends ExtensionPoint {
  /**
   * Runs the command; the exit code follows from the exception thrown, if any.
   *
   * @param out standard output, which takes UTF-8 and must be left open
   */
  void run(Environment environment, OutputStream out) throws IOException;

  /** A command whose first argument is a pipeline, whose folder and connections it uses. */
  interface OnPipeline extends Command {}
}
