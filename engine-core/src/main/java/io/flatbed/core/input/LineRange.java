package io.flatbed.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** The bytes of the lines that start in a range of a file. A line ends in LF, CRLF or CR. */
final class LineRange extends InputStream {
  /** Beyond the range it reads little at a time, since the line will soon end. */
  private static final int STEP = 1024;

  private final RandomAccessFile file;

  private long position;
  private long end = Long.MAX_VALUE;

  /** Up to here no line starts at or after the range's end. */
  private long searched;

  /** The text begins at {@code first}, after any byte order mark. */
  LineRange(Path path, long first, long from, long to) throws IOException {
    file = new RandomAccessFile(path.toFile(), "r");

    searched = to;
    try {
      position = from <= first ? first : lineStart(from, to);
    } catch (IOException e) {
      file.close();
      throw e;
    }
    if (position >= to) {
      end = position;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    if (position >= searched && position < end) {
      long start = lineStart(searched, searched + STEP);
      end = start < searched + STEP ? start : end;
      searched = start;
    }
    int wanted = (int) Math.min(length, Math.min(searched, end) - position);
    if (wanted <= 0) {
      return length == 0 ? 0 : -1;
    }
    file.seek(position);
    int read = file.read(bytes, from, wanted);
    position += Math.max(0, read);
    return read;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** The first in a range, or else its end. */
  private long lineStart(long from, long before) throws IOException {
    byte[] bytes = new byte[STEP + 1];
    for (long at = from; at < before; ) {
      file.seek(at - 1);
      int read = file.read(bytes);
      if (read < 2) {
        return before;
      }
      for (int index = 1; index < read && at < before; index++, at++) {
        if (bytes[index - 1] == '\n' || (bytes[index - 1] == '\r' && bytes[index] != '\n')) {
          return at;
        }
      }
    }
    return before;
  }
}
