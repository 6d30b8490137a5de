package io.flatbed.plugin.text.spi.write;

import io.flatbed.api.data.Cells;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes cells of encoded lines to a stream. */
public final class Lines {
  /** Takes bytes that lie together in memory. */
  interface Runs {
    void take(byte[] bytes, int from, int length) throws IOException;
  }

  private Lines() {}

  /** Writes a range of rows, with one call for each run that lies together in memory. */
  public static void write(Cells lines, int from, int to, OutputStream out) throws IOException {
    forEachRun(lines, from, to, out::write);
  }

  static void forEachRun(Cells lines, int from, int to, Runs runs) throws IOException {
    int row = from;
    while (row < to) {
      int start = lines.start(row);
      int end = lines.end(row++);
      while (row < to && lines.start(row) == end) {
        end = lines.end(row++);
      }
      runs.take(lines.bytes(), start, end - start);
    }
  }

  /** Opens a file for lines, adding to what it has. */
  public static OutputStream append(Path file) throws IOException {
    return new BufferedOutputStream(new FileOutputStream(file.toFile(), true), 32 * 1024);
  }
}
