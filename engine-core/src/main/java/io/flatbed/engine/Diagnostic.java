package io.flatbed.engine;

/**
 * Something that the engine has to say about a pipeline.
 *
 * @param message the fact and, for what is wrong, the remedy
 */
public record Diagnostic(Kind kind, Place place, String message) {
  /** Whether anything is wrong, and whose fault that is. */
  public enum Kind {
    /** What {@link Feed#check} found, and is in order. */
    NOTE,
    /** The pipeline is at fault. */
    MISTAKE,
    /** Its surroundings are: a database, a folder, a plugin. */
    FAILURE
  }

  @Override
  public String toString() {
    return place + ": " + message;
  }
}
