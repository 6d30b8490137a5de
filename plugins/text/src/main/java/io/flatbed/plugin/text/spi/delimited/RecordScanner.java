package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Marks out the fields of one record in a buffer of UTF-8. This is the hot loop of every delimited
 * file, and the one parser in Flatbed that no library does: it makes no strings.
 */
final class RecordScanner {
  /** The buffer ends before the record does. */
  static final int INCOMPLETE = -1;

  /** A quote is never closed, or text follows it. */
  static final int BROKEN = -2;

  /** Stands in for a character that the dialect lacks, since UTF-8 never has this byte. */
  private static final byte NEVER = (byte) 0xFF;

  private final byte[] delimiter;
  private final byte oneByteDelimiter;
  private final byte quote;
  private final byte escape;
  private final StructuralIndex index;

  private byte[] bytes = {};
  private int limit;
  private boolean isLast;
  private int lineBreaks;
  private int reach;

  RecordScanner(CsvDialect dialect) {
    delimiter =
        dialect.delimiter().isEmpty() ? new byte[] {NEVER} : dialect.delimiter().getBytes(UTF_8);
    quote = byteOf(dialect.quote());
    escape = byteOf(dialect.escape());
    oneByteDelimiter = delimiter.length == 1 ? delimiter[0] : NEVER;
    index = new StructuralIndex(dialect);
  }

  static byte byteOf(String mark) {
    return mark.isEmpty() ? NEVER : (byte) mark.charAt(0);
  }

  /**
   * Turns to a buffer. The caller puts a line feed at the limit and leaves {@link
   * StructuralIndex#ROOM} after it, which spares every loop a test.
   */
  void use(byte[] buffer, int newLimit, boolean endOfInput) {
    bytes = buffer;
    limit = newLimit;
    isLast = endOfInput;
    index.findIn(buffer, newLimit);
  }

  /** The line breaks inside the record last scanned. */
  int lineBreaks() {
    return lineBreaks;
  }

  /** How far the last scan looked before it found the record {@link #BROKEN}. */
  int reach() {
    return reach;
  }

  /** Adds the record's fields to the frames, and gives where its line end starts. */
  int scan(int start, Frames frames) {
    lineBreaks = 0;
    int fieldStart = start;
    index.moveTo(start);
    while (true) {
      fieldStart = index.addFields(bytes, oneByteDelimiter, fieldStart, frames);
      int at = index.next();
      byte stop = bytes[at];
      if (stop == '\n' || stop == '\r') {
        frames.addField(fieldStart, at);
        return at;
      } else if (isDelimiter(at)) {
        frames.addField(fieldStart, at);
      } else if (stop == quote && isPadding(fieldStart, at)) {
        at = scanQuoted(at + 1, frames);
        if (at < 0 || !isDelimiter(at)) {
          return at;
        }
      } else if (stop != escape || skipEscaped(at)) {
        continue;
      } else {
        return cutShort();
      }
      fieldStart = at + delimiter.length;
      index.moveTo(fieldStart);
    }
  }

  /** Adds a quoted field, and gives the position of the delimiter or line end after it. */
  private int scanQuoted(int start, Frames frames) {
    int at;
    while (true) {
      at = index.next();
      if (bytes[at] == quote) {
        if (bytes[at + 1] != quote) {
          break;
        }
        frames.doubled.set(frames.fields);
        index.moveTo(at + 2);
      } else if (at == limit || (bytes[at] == escape && !skipEscaped(at))) {
        return cutShort();
      } else {
        countLineBreak(at);
      }
    }
    frames.quoted.set(frames.fields);
    frames.addField(start, at++);
    while (bytes[at] == ' ' && !isDelimiter(at)) {
      at++;
    }
    if (bytes[at] == '\n' || bytes[at] == '\r' || isDelimiter(at)) {
      return at;
    }
    reach = at;
    return at + delimiter.length > limit && !isLast ? INCOMPLETE : BROKEN;
  }

  /** Passes over the byte after an escape, unless the buffer ends there. */
  private boolean skipEscaped(int at) {
    if (at + 1 == limit) {
      return false;
    }
    countLineBreak(at + 1);
    index.moveTo(at + 2);
    return true;
  }

  private int cutShort() {
    reach = limit;
    return isLast ? BROKEN : INCOMPLETE;
  }

  private void countLineBreak(int at) {
    if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
      lineBreaks++;
    }
  }

  private boolean isDelimiter(int at) {
    return bytes[at] == delimiter[0]
        && (delimiter.length == 1
            || Arrays.equals(
                bytes, at, Math.min(at + delimiter.length, limit), delimiter, 0, delimiter.length));
  }

  private boolean isPadding(int from, int to) {
    int at = to;
    while (at > from && bytes[at - 1] == ' ') {
      at--;
    }
    return at == from;
  }
}
