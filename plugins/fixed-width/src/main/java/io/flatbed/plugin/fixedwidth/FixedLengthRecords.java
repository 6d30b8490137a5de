package io.flatbed.plugin.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.RejectedException;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TextRows;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a file with no line ends, each of one width. A record's line is its number. */
final class FixedLengthRecords implements TextRows {
  private static final int DOS_END_OF_FILE = 0x1A;

  private final Reader text;
  private final int length;
  private final Ruler ruler;

  private long number;

  FixedLengthRecords(InputStream text, int length, Ruler ruler) {
    this.ruler = ruler;
    this.text = new BufferedReader(new InputStreamReader(text, UTF_8));
    this.length = length;
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    for (String record = read(); !record.isEmpty(); record = read()) {
      number++;
      if (!record.chars().allMatch(c -> Character.isWhitespace(c) || c == DOS_END_OF_FILE)) {
        if (record.contains("\n") || record.contains("\r")) {
          throw new RejectedException(
              "record-length",
              "record " + number + " holds a line end",
              "for a file of lines, remove record-length");
        }
        return new TextRow(number, List.of(record), null);
      }
    }
    return null;
  }

  private String read() throws IOException {
    StringBuilder record = new StringBuilder();
    for (int width = 0, start = 0, c; width < length && (c = text.read()) >= 0; ) {
      record.append((char) c);
      if (!Character.isHighSurrogate((char) c)) {
        width += ruler.countsBytes() ? ruler.length(record.substring(start)) : 1;
        start = record.length();
      }
    }
    return record.toString();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
