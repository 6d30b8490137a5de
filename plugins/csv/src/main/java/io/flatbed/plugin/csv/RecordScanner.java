package io.flatbed.plugin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Words;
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

  private static final long PAST_LINE_ENDS = Words.repeat((byte) ('\r' + 1));

  private final byte[] delimiter;
  private final byte quote;
  private final byte escape;
  private final long delimiters;
  private final long quotes;
  private final long escapes;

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
    delimiters = Words.repeat(delimiter[0]);
    quotes = Words.repeat(quote);
    escapes = Words.repeat(escape);
  }

  static byte byteOf(String mark) {
    return mark.isEmpty() ? NEVER : (byte) mark.charAt(0);
  }

  /**
   * Turns to a buffer. The caller puts a line feed at the limit and leaves a word of room after it,
   * which spares every loop a test.
   */
  void use(byte[] buffer, int newLimit, boolean endOfInput) {
    bytes = buffer;
    limit = newLimit;
    isLast = endOfInput;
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
    byte[] text = bytes;
    lineBreaks = 0;
    int fieldStart = start;
    int at = start;
    while (true) {
      at = nextStop(text, at, delimiters);
      byte stop = text[at];
      if (isDelimiter(at)) {
        frames.addField(fieldStart, at);
        at += delimiter.length;
        fieldStart = at;
      } else if (stop == '\n' || stop == '\r') {
        frames.addField(fieldStart, at);
        return at;
      } else if (stop == quote && isPadding(fieldStart, at)) {
        at = scanQuoted(at + 1, frames);
        if (at < 0 || !isDelimiter(at)) {
          return at;
        }
        at += delimiter.length;
        fieldStart = at;
      } else if (stop != escape) {
        at++;
      } else if (at + 1 == limit) {
        return cutShort();
      } else {
        countLineBreak(at + 1);
        at += 2;
      }
    }
  }

  /** Adds a quoted field, and gives the position of the delimiter or line end after it. */
  private int scanQuoted(int start, Frames frames) {
    int at = start;
    while (true) {
      at = nextStop(bytes, at, quotes);
      if (at == limit || (bytes[at] == escape && at + 1 == limit)) {
        return cutShort();
      } else if (bytes[at] != quote) {
        at += bytes[at] == escape ? 1 : 0;
        countLineBreak(at++);
      } else if (bytes[at + 1] == quote) {
        frames.doubled.set(frames.fields);
        at += 2;
      } else {
        break;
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

  /** The next quote, escape, byte up to a carriage return, or byte of the given word. */
  private int nextStop(byte[] text, int from, long others) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Words.get(text, at);
      long marks =
          Words.equal(word, others)
              | Words.equal(word, quotes)
              | Words.equal(word, escapes)
              | Words.below(word, PAST_LINE_ENDS);
      if (marks != 0) {
        return at + Words.first(marks);
      }
    }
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
