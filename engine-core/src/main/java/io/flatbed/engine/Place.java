package io.flatbed.engine;

/** A line of a file, as messages show it. */
public record Place(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
