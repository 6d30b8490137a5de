package io.flatbed.engine;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A pipeline's YAML.
 *
 * @param file where it stands. Relative paths start at that folder, which also has the pipeline's
 *     state, and perhaps {@code connections.yaml} and {@code plugins}.
 * @param yaml the text, if it is not to be read from the file
 */
public record PipelineText(Path file, Optional<String> yaml) {
  /** The text that a file has when it is loaded. */
  public static PipelineText inFile(Path file) {
    return new PipelineText(file, Optional.empty());
  }

  /** A text that counts as if it stood in a file, which need not exist. */
  public static PipelineText of(String yaml, Path asIfIn) {
    return new PipelineText(asIfIn, Optional.of(yaml));
  }

  /** Shows no text, since it may hold a password. */
  @Override
  public String toString() {
    return file.toString();
  }
}
