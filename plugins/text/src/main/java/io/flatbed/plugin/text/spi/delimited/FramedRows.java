package io.flatbed.plugin.text.spi.delimited;

import io.flatbed.api.option.Limits;
import io.flatbed.plugin.text.spi.rows.TextRow;
import io.flatbed.plugin.text.spi.rows.TextRows;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Framed records as strings, for files that do not have one shape throughout. */
public final class FramedRows implements TextRows {
  private final DataFrames data;
  private final Fields fields;
  private Iterator<TextRow> rows = Collections.emptyIterator();

  FramedRows(DataFrames data, CsvDialect dialect) {
    this.data = data;
    this.fields = new Fields(dialect);
  }

  /** Each line that is not blank, as a row of one field. */
  public static TextRows lines(InputStream text, Limits limits) {
    CsvDialect plain = new CsvDialect("", "", "", "");
    return new FramedRows(
        new DataFrames(new Framer(text, plain, 0, limits), 0, new Fields(plain), null), plain);
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    DataFrames.Slice slice = rows.hasNext() ? null : data.next(Frames.MOST_RECORDS);
    if (slice != null) {
      Iterator<List<String>> values = fields.of(slice.frames(), slice.records()).iterator();
      rows =
          IntStream.of(slice.records())
              .mapToObj(
                  record ->
                      new TextRow(
                          slice.frames().line(record),
                          values.next(),
                          slice.frames().kind(record) == Frames.Kind.BROKEN
                              ? RowShape.BROKEN_QUOTE
                              : null))
              .toList()
              .iterator();
    }
    return rows.hasNext() ? rows.next() : null;
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
