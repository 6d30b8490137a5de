package io.flatbed.testkit;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flatbed.api.Context;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.Sink;
import io.flatbed.api.SinkWriter;
import io.flatbed.api.Source;
import io.flatbed.api.Step;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.problem.Rejects;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gets a trial's rows into the engine and out again, as JSON, in which a null stays a null. */
final class JsonRows {
  static final String GIVEN = "given-rows";
  static final String COLLECTED = "collected-rows";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TypeReference<List<List<@Nullable String>>> ROWS = new TypeReference<>() {};

  private JsonRows() {}

  static byte[] encode(List<List<@Nullable String>> rows) throws IOException {
    return JSON.writeValueAsBytes(rows);
  }

  static List<List<@Nullable String>> collectedIn(Path folder) throws IOException {
    return Files.exists(folder.resolve(COLLECTED))
        ? JSON.readValue(folder.resolve(COLLECTED).toFile(), ROWS)
        : List.of();
  }

  @Step(name = GIVEN, doc = "Reads the rows of a trial.")
  record Given() implements Source {
    @Override
    public RecordReader open(Input input, Context context) throws IOException {
      ListIterator<List<@Nullable String>> rows;
      try (InputStream in = input.open()) {
        rows = JSON.readValue(in, ROWS).listIterator();
      }
      Schema schema = Schema.ofText(rows.next().stream().map(String::valueOf).toList());
      return new RecordReader() {
        @Override
        public Schema schema() {
          return schema;
        }

        @Override
        public @Nullable Records next() {
          RecordsBuilder records = new RecordsBuilder(schema);
          while (rows.hasNext() && !records.isFull()) {
            records.add(rows.nextIndex() + 1L, rows.next());
          }
          return records.build();
        }

        @Override
        public void close() {}
      };
    }
  }

  @Step(name = COLLECTED, doc = "Keeps the rows of a trial.")
  record Collected() implements Sink {
    @Override
    public SinkWriter open(Schema input, Context context) {
      List<List<@Nullable String>> rows = new ArrayList<>(List.of(new ArrayList<>(input.names())));
      return new SinkWriter() {
        @Override
        public void write(Batch batch, Rejects rejects) {
          IntStream.range(0, batch.size())
              .forEach(
                  row ->
                      rows.add(
                          batch.columns().stream().map(cells -> cells.textOrNull(row)).toList()));
        }

        @Override
        public void finish(Rejects rejects) throws IOException {
          Files.write(
              context.outputs().stage(context.folder().resolve(COLLECTED), true), encode(rows));
        }
      };
    }
  }
}
