package io.flatbed.plugin.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import java.util.Arrays;
import java.util.List;

/** Writes rows as lines of delimited text, each into one cell. It is safe for any thread. */
public final class LineEncoder {
  private final List<String> names;
  private final Transcoder transcoder;
  private final byte[] delimiter;
  private final byte[] newline;
  private final byte quote;
  private final boolean canQuote;
  private final boolean[] needsQuotes = new boolean[256];

  /** The names are those of the columns, for the header and for messages. */
  public LineEncoder(TextFormat format, List<String> names) {
    this.names = names;
    transcoder = format.transcoder();
    delimiter = format.delimiterText().getBytes(UTF_8);
    newline = format.newlineText().getBytes(UTF_8);
    canQuote = !format.quoteText().isEmpty();
    quote = (byte) (canQuote ? format.quoteText().charAt(0) : '\n');
    for (byte special :
        new byte[] {quote, '\r', '\n', delimiter.length > 0 ? delimiter[0] : quote}) {
      needsQuotes[special & 0xFF] = true;
    }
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
    byte[] out = new byte[usualSize(columns, batch.size())];
    int at = 0;
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < columns.length; column++) {
        Cells cells = columns[column];
        int room = 2 * cells.length(row) + delimiter.length + newline.length + 4;
        if (out.length - at < room) {
          out = Arrays.copyOf(out, Math.addExact(out.length, Math.max(out.length / 2, room)));
        }
        int end = copyBare(cells, row, out, at);
        if (end < 0 || (column == 0 && end <= at + 1 && isBlankRow(columns, row))) {
          end =
              canQuote
                  ? copyQuoted(cells, row, out, at)
                  : unquotable(batch, column, row, end, at, rejects);
        }
        at = copy(column < columns.length - 1 ? delimiter : newline, out, end);
      }
      bounds[row + 1] = at;
    }
    return new Cells(out, bounds, 0, 1, batch.size());
  }

  private int usualSize(Cells[] columns, int rows) {
    long size = (long) rows * (columns.length * delimiter.length + newline.length);
    for (Cells cells : columns) {
      for (int row = 0; row < rows; row++) {
        size += cells.length(row);
      }
    }
    return Math.toIntExact(size + size / 16 + 64);
  }

  /** Copies a value as it is, or gives -1 if it needs quotes. */
  private int copyBare(Cells cells, int row, byte[] out, int start) {
    byte[] bytes = cells.bytes();
    int from = cells.start(row);
    int length = cells.end(row) - from;
    boolean special = false;
    for (int i = 0; i < length; i++) {
      byte value = bytes[from + i];
      out[start + i] = value;
      special |= needsQuotes[value & 0xFF];
    }
    return special ? -1 : start + length;
  }

  private int copyQuoted(Cells cells, int row, byte[] out, int start) {
    byte[] bytes = cells.bytes();
    int at = start;
    out[at++] = quote;
    for (int from = cells.start(row); from < cells.end(row); from++) {
      out[at++] = bytes[from];
      if (bytes[from] == quote) {
        out[at++] = quote;
      }
    }
    out[at++] = quote;
    return at;
  }

  /** A row of nothing is written with a pair of quotes, or a reader would pass over it. */
  private static boolean isBlankRow(Cells[] columns, int row) {
    for (Cells cells : columns) {
      if (cells.length(row) > 0) {
        return false;
      }
    }
    return true;
  }

  private int unquotable(Batch batch, int column, int row, int end, int start, Rejects rejects) {
    if (end < 0) {
      rejects.reject(
          batch.origin(row),
          Problem.ofValue(
              names.get(column),
              batch.columns().get(column).text(row),
              "not-writable",
              "holds a line break or the delimiter, which a file without quotes cannot; remove"
                  + " it"));
    }
    return start;
  }

  private static int copy(byte[] text, byte[] out, int start) {
    for (int i = 0; i < text.length; i++) {
      out[start + i] = text[i];
    }
    return start + text.length;
  }
}
