package io.flatbed.core.store;

import io.flatbed.api.problem.FailedException;
import java.nio.file.Path;

/** What is said in any store when an output's name is taken. */
public final class Clashes {
  private Clashes() {}

  public static FailedException with(Path target) {
    return new FailedException(
        target
            + " exists with other content; move it away, put ${file.stem} or ${time:...} in the"
            + " path, or set overwrite: true");
  }

  /** After the commit, the output's path and options are settled. */
  public static FailedException afterCommit(Path target) {
    return new FailedException(
        target
            + " exists with other content, which came just before the committed output could; move"
            + " it away");
  }
}
