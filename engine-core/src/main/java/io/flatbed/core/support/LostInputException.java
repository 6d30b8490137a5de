package io.flatbed.core.support;

import java.nio.file.FileSystemException;
import java.nio.file.Path;

/**
 * A server has given up an input, which did not arrive whole. It is no file that merely went away.
 */
@SuppressWarnings("serial") // Never serialized.
public final class LostInputException extends FileSystemException {
  public LostInputException(Path file, String reason) {
    super(file.toString(), null, reason);
  }
}
