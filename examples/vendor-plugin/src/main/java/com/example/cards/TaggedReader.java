package com.example.cards;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Problem;
import java.io.IOException;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a tagged file. */
final class TaggedReader implements RecordReader {
  private final LineNumberReader lines;
  private final List<String> tags;
  private final Schema schema;

  TaggedReader(LineNumberReader lines, List<String> tags) {
    this.lines = lines;
    this.tags = tags;
    schema = Schema.ofText(tags);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Records next() throws IOException {
    RecordsBuilder records = new RecordsBuilder(schema);
    for (String line; !records.isFull() && (line = lines.readLine()) != null; ) {
      if (!line.isBlank()) {
        readRecord(line, records);
      }
    }
    return records.build();
  }

  private void readRecord(String firstLine, RecordsBuilder records) throws IOException {
    int start = lines.getLineNumber();
    List<@Nullable String> values = Arrays.asList(new String[tags.size()]);
    List<String> strays = new ArrayList<>();
    for (String line = firstLine; line != null && !line.isBlank(); line = lines.readLine()) {
      String[] parts = line.split(":", 2);
      int column = parts.length == 2 ? tags.indexOf(parts[0].strip()) : -1;
      if (column < 0 || values.get(column) != null) {
        strays.add(line);
      } else {
        values.set(column, parts[1].isBlank() ? null : parts[1].strip());
      }
    }
    if (strays.isEmpty()) {
      records.add(start, values);
    } else {
      List<String> fields =
          Stream.concat(values.stream().map(value -> Objects.toString(value, "")), strays.stream())
              .toList();
      records.addUnreadable(
          start,
          fields,
          Problem.of("bad-tag", "has a tag that is unknown or repeated; the tags are " + tags));
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
