package io.flatbed.engine;

/**
 * A line of a file, as messages show it.
 *
 * @param line from 1, or 0 for the file as a whole
 */
public record Place(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
