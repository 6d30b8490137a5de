package io.flatbed.plugin.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Words;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import java.util.Arrays;
import java.util.List;

/** Writes rows as lines of delimited text, each into one cell. It is safe for any thread. */
public final class LineEncoder {
  private static final long PAST_LINE_ENDS = Words.repeat((byte) ('\r' + 1));

  private final List<String> names;
  private final Transcoder transcoder;
  private final byte[] delimiter;
  private final byte[] newline;
  private final byte quote;
  private final boolean canQuote;
  private final long quotes;
  private final long delimiters;

  /** The names are those of the columns, for the header and for messages. */
  public LineEncoder(TextFormat format, List<String> names) {
    this.names = names;
    transcoder = format.transcoder();
    delimiter = format.delimiterText().getBytes(UTF_8);
    newline = format.newlineText().getBytes(UTF_8);
    canQuote = !format.quoteText().isEmpty();
    quote = (byte) (canQuote ? format.quoteText().charAt(0) : '\n');
    quotes = Words.repeat(quote);
    delimiters = Words.repeat(delimiter.length > 0 ? delimiter[0] : quote);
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
    int[] bounds = new int[batch.size() + 1];
    byte[] out = new byte[likelySize(columns, batch.size())];
    for (int row = 0; row < batch.size(); row++) {
      int end = writeLine(columns, row, out, bounds[row], batch, rejects);
      if (end < 0) {
        out = Arrays.copyOf(out, Math.multiplyExact(2, out.length));
        row--;
      } else {
        bounds[row + 1] = end;
      }
    }
    return new Cells(out, bounds, 0, 1, batch.size());
  }

  /** Gives where the line ends, or -1 if it needs more room. */
  private int writeLine(
      Cells[] columns, int row, byte[] out, int start, Batch batch, Rejects rejects) {
    int slack = delimiter.length + newline.length + 2 * Long.BYTES;
    int at = start;
    for (int column = 0; column < columns.length; column++) {
      Cells cells = columns[column];
      int from = cells.start(row);
      int length = cells.end(row) - from;
      if (out.length - at < 2 * length + slack) {
        return -1;
      }
      if (copyBare(cells.bytes(), from, length, out, at)) {
        at += length;
      } else {
        at =
            canQuote
                ? copyQuoted(cells, row, out, at)
                : unquotable(batch, column, row, at, rejects);
      }
      if (column < columns.length - 1) {
        at = copy(delimiter, out, at);
      }
    }
    if (canQuote && at - start == (columns.length - 1) * delimiter.length) {
      // A row of nothing gets a pair of quotes, or a reader would pass over it.
      System.arraycopy(out, start, out, start + 2, at - start);
      out[start] = quote;
      out[start + 1] = quote;
      at += 2;
    }
    return copy(newline, out, at);
  }

  /** A guess from some rows, since adding up all would take as long as copying them. */
  private int likelySize(Cells[] columns, int rows) {
    int step = 1 + rows / 32;
    long size = 0;
    for (int row = 0; row < rows; row += step) {
      for (Cells cells : columns) {
        size += Math.min(cells.length(row), 1024) + delimiter.length;
      }
    }
    return Math.toIntExact(size * step * 9 / 8 + (long) rows * newline.length + 256);
  }

  /** Copies a value as it is, a word at a time, and tells whether it can do without quotes. */
  private boolean copyBare(byte[] bytes, int from, int length, byte[] out, int at) {
    if (from + length + Long.BYTES > bytes.length) {
      System.arraycopy(bytes, from, out, at, length);
      return isBare(bytes, from, length);
    }
    for (int done = 0; done < length; done += Long.BYTES) {
      long word = Words.get(bytes, from + done);
      Words.put(out, at + done, word);
      long marks =
          Words.equal(word, delimiters)
              | Words.equal(word, quotes)
              | Words.below(word, PAST_LINE_ENDS);
      if (Words.first(marks) < Math.min(Long.BYTES, length - done)) {
        System.arraycopy(bytes, from, out, at, length);
        return isBare(bytes, from + done, length - done);
      }
    }
    return true;
  }

  private boolean isBare(byte[] bytes, int from, int length) {
    for (int at = from; at < from + length; at++) {
      if (bytes[at] == quote
          || bytes[at] == (byte) delimiters
          || bytes[at] == '\n'
          || bytes[at] == '\r') {
        return false;
      }
    }
    return true;
  }

  private int copyQuoted(Cells cells, int row, byte[] out, int start) {
    byte[] bytes = cells.bytes();
    int at = start;
    out[at++] = quote;
    for (int from = cells.start(row), end = cells.end(row); from < end; from++) {
      out[at++] = bytes[from];
      if (bytes[from] == quote) {
        out[at++] = quote;
      }
    }
    out[at++] = quote;
    return at;
  }

  private int unquotable(Batch batch, int column, int row, int at, Rejects rejects) {
    rejects.reject(
        batch.origin(row),
        Problem.ofValue(
            names.get(column),
            batch.columns().get(column).text(row),
            "not-writable",
            "holds a line break or the delimiter, which a file without quotes cannot; remove it"));
    return at;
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
