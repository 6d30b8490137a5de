package io.flatbed.plugin.text.spi.rows;

import io.flatbed.api.Context;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Scope;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stream of records that are not blank. */
public interface TextRows extends Closeable {
  /** The next, or null at the end and ever after. */
  @Nullable TextRow next() throws IOException;

  /** Changes one row; null leaves it out. */
  interface Mapper {
    @Nullable TextRow map(TextRow row) throws IOException;
  }

  default TextRows map(Mapper mapper) {
    return continuing(
        () -> {
          for (TextRow row = next(); row != null; row = next()) {
            TextRow mapped = mapper.map(row);
            if (mapped != null) {
              return Optional.of(mapped);
            }
          }
          return Optional.empty();
        });
  }

  /** Leaves out the rows of the first lines, which still count as content. */
  default TextRows withoutTitles(long lines, Context context) {
    return map(
        row -> {
          if (row.line() > lines) {
            return row;
          }
          context.countAsContent(String.join(" ", row.fields()));
          return null;
        });
  }

  /** These rows, after some that were read from them too early. */
  default TextRows after(List<TextRow> earlier) {
    Iterator<TextRow> first = earlier.iterator();
    return continuing(() -> Optional.ofNullable(first.hasNext() ? first.next() : next()));
  }

  /** The first rows, which are then gone from these. */
  default List<TextRow> sample() throws IOException {
    List<TextRow> sample = new ArrayList<>();
    for (TextRow row; sample.size() < TitleRows.SAMPLED && (row = next()) != null; ) {
      sample.add(row);
    }
    return sample;
  }

  /**
   * The rows as records of these columns; each that has no problem must have a field for every one.
   */
  default RecordReader asRecords(List<String> names, @Nullable String delimiter) {
    return asRecords(names, delimiter, false);
  }

  /** The same, for a source that may {@linkplain RecordReader#hasDateCells have date cells}. */
  default RecordReader asRecords(
      List<String> names, @Nullable String delimiter, boolean dateCells) {
    Schema schema = Schema.ofText(names);
    return new RecordReader() {
      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public Optional<String> delimiter() {
        return Optional.ofNullable(delimiter);
      }

      @Override
      public boolean hasDateCells() {
        return dateCells;
      }

      @Override
      public @Nullable Records next() throws IOException {
        RecordsBuilder records = new RecordsBuilder(schema);
        for (TextRow row; !records.isFull() && (row = TextRows.this.next()) != null; ) {
          if (row.problem() != null) {
            records.addUnreadable(row.line(), row.fields(), row.problem());
          } else {
            records.add(
                row.line(),
                row.fields().stream()
                    .<@Nullable String>map(field -> field.isEmpty() ? null : field)
                    .toList());
          }
        }
        return records.build();
      }

      @Override
      public void close() throws IOException {
        TextRows.this.close();
      }
    };
  }

  /** Rows that are made from these, and that close them. */
  default TextRows continuing(Scope.Factory<Optional<TextRow>> rows) {
    return new TextRows() {
      @Override
      public @Nullable TextRow next() throws IOException {
        return rows.make().orElse(null);
      }

      @Override
      public void close() throws IOException {
        TextRows.this.close();
      }
    };
  }
}
