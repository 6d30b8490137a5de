package io.flatbed.plugin.text.spi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Words;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.delimited.SpecialBytes;
import java.util.Arrays;
import java.util.List;

/** Writes rows as lines of delimited text, each into one cell. It is safe for any thread. */
public final class LineEncoder {
  private static final int NO_ROOM = -1;

  private final List<String> names;
  private final Transcoder transcoder;
  private final byte[] delimiter;
  private final byte[] newline;
  private final byte delimiterStart;
  private final byte quote;
  private final boolean canQuote;
  private final boolean quoteAll;
  private final SpecialBytes specials;

  /** What a value may need beyond its bytes: quotes, a word's overrun, and what follows it. */
  private final int slack;

  /** The names are those of the columns, for the header and for messages. */
  public LineEncoder(TextFormat format, List<String> names) {
    this.names = names;
    transcoder = format.transcoder();
    delimiter = format.delimiterText().getBytes(UTF_8);
    newline = format.newlineText().getBytes(UTF_8);
    quoteAll = format.quoteAll();
    canQuote = !format.quoteText().isEmpty();
    quote = (byte) (canQuote ? format.quoteText().charAt(0) : '\n');
    delimiterStart = delimiter.length > 0 ? delimiter[0] : quote;
    specials = new SpecialBytes(delimiterStart, quote);
    slack = 2 * Long.BYTES + delimiter.length + newline.length;
  }

  /** What a file starts with: its byte order mark and its header, if it is to have them. */
  public byte[] start(boolean header) {
    if (!header) {
      return transcoder.start("");
    }
    Batch row = Batch.of(names.stream().map(name -> Cells.repeat(name, 1)).toList());
    return transcoder.start(
        utf8Lines(
                row,
                (origin, problem) -> {
                  throw new RejectedException(List.of(problem));
                })
            .text(0));
  }

  /** The bytes that end a line. */
  public byte[] lineEnd() {
    return transcoder.encode(Cells.repeat(new String(newline, UTF_8), 1)).copy(0);
  }

  /** How many characters a line has, without its end. */
  public int widthOf(byte[] line) {
    String text = transcoder.decode(line);
    return text.codePointCount(0, text.length()) - newline.length;
  }

  /** Whether there are values that this format cannot write. */
  public boolean canRefuse() {
    return !canQuote || !transcoder.holdsEverything();
  }

  /** Each row as the bytes of its line, with its line end. */
  public Cells encode(Batch batch, Rejects rejects) {
    for (int column = 0; column < names.size(); column++) {
      transcoder.check(batch, names.get(column), batch.columns().get(column), rejects);
    }
    return transcoder.encode(utf8Lines(batch, rejects));
  }

  private Cells utf8Lines(Batch batch, Rejects rejects) {
    Cells[] columns = batch.columns().toArray(Cells[]::new);
    for (int column = 0; !canQuote && column < columns.length; column++) {
      refuseWhatNeedsQuotes(batch, column, rejects);
    }
    int[] bounds = new int[batch.size() + 1];
    byte[] out = new byte[likelySize(columns, batch.size())];
    for (int row = 0; (row = writeLines(columns, row, out, bounds)) < batch.size(); ) {
      out = Arrays.copyOf(out, Math.multiplyExact(2, out.length));
    }
    return new Cells(out, bounds, 0, 1, batch.size());
  }

  /** A guess from some rows, since adding up all would take as long as copying them. */
  private int likelySize(Cells[] columns, int rows) {
    int step = 1 + rows / 32;
    long size = 0;
    for (int row = 0; row < rows; row += step) {
      size += likelySizeOf(columns, row);
    }
    return Math.toIntExact(size * step * 9 / 8 + (long) rows * newline.length + 256);
  }

  private long likelySizeOf(Cells[] columns, int row) {
    long size = 0;
    for (Cells cells : columns) {
      size += Math.min(cells.length(row), 1024) + delimiter.length;
    }
    return size;
  }

  /**
   * Writes from a row on, and gives the first for which there was no room. Rows that were made of
   * one, as by an unpivot, begin with the same values, which are copied from the line above. The
   * first two rows say how many.
   */
  private int writeLines(Cells[] columns, int from, byte[] out, int[] bounds) {
    int rows = bounds.length - 1;
    int shared = rows > 1 ? valuesShared(columns, 1, Math.max(0, columns.length - 1)) : 0;
    int sharedBytes = 0;
    for (int row = from; row < rows; row++) {
      int start = bounds[row];
      // A line above that has only delimiters there may have been given quotes before them.
      if (sharedBytes > shared * delimiter.length
          && start + sharedBytes <= out.length - slack
          && valuesShared(columns, row, shared) == shared) {
        System.arraycopy(out, bounds[row - 1], out, start, sharedBytes);
      } else {
        int end = writeValues(columns, 0, shared, row, out, start);
        if (end == NO_ROOM) {
          return row;
        }
        sharedBytes = end - start;
      }
      int end = writeValues(columns, shared, columns.length, row, out, start + sharedBytes);
      if (end == NO_ROOM) {
        return row;
      }
      bounds[row + 1] = endLine(columns.length, out, start, end);
    }
    return rows;
  }

  /** How many of a row's first values are the very spans of the row above. */
  private static int valuesShared(Cells[] columns, int row, int most) {
    for (int column = 0; column < most; column++) {
      Cells cells = columns[column];
      if (cells.start(row) != cells.start(row - 1) || cells.end(row) != cells.end(row - 1)) {
        return column;
      }
    }
    return most;
  }

  /**
   * Writes a row's values in a range of columns, each with a delimiter, and gives where they end.
   */
  private int writeValues(Cells[] columns, int from, int to, int row, byte[] out, int start) {
    int at = start;
    for (int column = from; column < to; column++) {
      Cells cells = columns[column];
      at = writeValue(cells.bytes(), cells.start(row), cells.length(row), out, at);
      if (at == NO_ROOM) {
        return NO_ROOM;
      }
      at = copy(delimiter, out, at);
    }
    return at;
  }

  /** Puts the line end in place of the last delimiter, and gives where it ends. */
  private int endLine(int values, byte[] out, int start, int end) {
    int at = end;
    if (canQuote && at - start == values * delimiter.length) {
      // A row of nothing gets a pair of quotes, or a reader would pass over it.
      System.arraycopy(out, start, out, start + 2, at - start);
      out[start] = quote;
      out[start + 1] = quote;
      at += 2;
    }
    return copy(newline, out, at - delimiter.length);
  }

  /** Copies a word at a time for as long as the value looks plain, and gives where it ends. */
  private int writeValue(byte[] bytes, int from, int length, byte[] out, int at) {
    int done = 0;
    while (!quoteAll
        && from + done <= bytes.length - Long.BYTES
        && at + done <= out.length - slack) {
      long word = Words.get(bytes, from + done);
      Words.put(out, at + done, word);
      int plain = Words.first(specials.in(word));
      if (length - done <= Long.BYTES && plain >= length - done) {
        return at + length;
      } else if (plain < Long.BYTES) {
        break;
      }
      done += Long.BYTES;
    }
    return writeWithCare(bytes, from, from + length, out, at);
  }

  private int writeWithCare(byte[] bytes, int from, int to, byte[] out, int start) {
    if (out.length - start < 2 * (to - from) + slack) {
      return NO_ROOM;
    } else if (!quoteAll && (!canQuote || !needsQuotes(bytes, from, to))) {
      System.arraycopy(bytes, from, out, start, to - from);
      return start + to - from;
    }
    int at = start;
    out[at++] = quote;
    for (int next = from; next < to; next++) {
      out[at++] = bytes[next];
      if (bytes[next] == quote) {
        out[at++] = quote;
      }
    }
    out[at++] = quote;
    return at;
  }

  private boolean needsQuotes(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == quote
          || bytes[at] == delimiterStart
          || bytes[at] == '\n'
          || bytes[at] == '\r') {
        return true;
      }
    }
    return false;
  }

  private void refuseWhatNeedsQuotes(Batch batch, int column, Rejects rejects) {
    Cells cells = batch.columns().get(column);
    for (int row = 0; row < cells.size(); row++) {
      if (needsQuotes(cells.bytes(), cells.start(row), cells.end(row))) {
        rejects.reject(
            batch.origin(row),
            Problem.ofValue(
                names.get(column),
                cells.text(row),
                "not-writable",
                "holds a line break or the delimiter, which a file without quotes cannot; remove"
                    + " it"));
      }
    }
  }

  private static int copy(byte[] text, byte[] out, int at) {
    if (text.length == 1) {
      out[at] = text[0];
    } else {
      System.arraycopy(text, 0, out, at, text.length);
    }
    return at + text.length;
  }
}
