package io.flatbed.plugin.ssis.read;

/** A file cannot be read as a package; the message says why, and what to do. */
public final class RefusedException extends Exception {
  private static final long serialVersionUID = 1;

  RefusedException(String message) {
    super(message);
  }
}
