package io.flatbed.dist;

import static io.flatbed.testkit.Trial.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.Sink;
import io.flatbed.api.Source;
import io.flatbed.dist.support.Feed;
import io.flatbed.dist.support.Product;
import io.flatbed.testkit.SinkContract;
import io.flatbed.testkit.SourceContract;
import io.flatbed.testkit.Trial;
import io.flatbed.testkit.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Nested;

/** The packaged sources and sinks, held to the contracts that vendors are given. */
class ContractsIT {
  private static final Path PLUGINS = Product.HOME.resolve("plugins");

  private abstract static class OwnSource implements SourceContract {
    private final Trial trial;

    OwnSource(String name, String options) {
      trial = Trial.packaged(PLUGINS, Source.class, name, options);
    }

    @Override
    public Trial trial() {
      return trial;
    }

    @Override
    public byte[] sample() throws IOException {
      return "id,name\n1,Zoë\n2,\n".getBytes(UTF_8);
    }

    @Override
    public List<List<String>> rows() {
      return List.of(row("id", "name"), row("1", "Zoë"), row("2", null));
    }
  }

  private abstract static class OwnSink implements SinkContract {
    private final Trial trial;

    OwnSink(String name, String options) {
      trial = Trial.packaged(PLUGINS, Sink.class, name, options);
    }

    @Override
    public Trial trial() {
      return trial;
    }

    @Override
    public List<String> visibleIds(Path folder) throws IOException {
      return visibleRows(folder).stream().map(row -> row.get(0)).toList();
    }

    @Override
    public Optional<Map<String, String>> visibleNames(Path folder) throws IOException {
      return Optional.of(
          visibleRows(folder).stream()
              .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1))));
    }

    /** Texts of CSV, each with a header. */
    List<String> texts(Path folder) throws IOException {
      List<String> texts = new ArrayList<>();
      for (String name : Feed.listing(folder.resolve("out"))) {
        texts.add(Files.readString(folder.resolve("out").resolve(name)));
      }
      return texts;
    }

    private List<CSVRecord> visibleRows(Path folder) throws IOException {
      List<CSVRecord> rows = new ArrayList<>();
      for (String text : texts(folder)) {
        CSVParser.parse(text, CSVFormat.DEFAULT).stream().skip(1).forEach(rows::add);
      }
      return rows;
    }
  }

  @Nested
  class Csv extends OwnSource {
    Csv() {
      super("csv", "{}");
    }
  }

  @Nested
  class RawStaging extends OwnSource {
    RawStaging() {
      super("raw-staging", "{}");
    }
  }

  @Nested
  class FixedWidth extends OwnSource {
    FixedWidth() {
      super("fixed-width", "{columns: {id: 1, name: 3}}");
    }

    @Override
    public byte[] sample() {
      return "1Zoë\n2   \n".getBytes(UTF_8);
    }
  }

  @Nested
  class Excel extends OwnSource {
    Excel() {
      super("excel", "{}");
    }

    @Override
    public byte[] sample() throws IOException {
      Xlsx book = new Xlsx();
      return book.sheet(
              "Data",
              book.text("id") + book.text("name"),
              book.number("1", "0") + book.text("Zoë"),
              book.number("2", "0"))
          .bytes();
    }
  }

  @Nested
  class CsvFile extends OwnSink {
    CsvFile() {
      super("csv", "out/a.csv");
    }
  }

  @Nested
  class Split extends OwnSink {
    Split() {
      super("split", "{path: 'out/${part}.csv', rows: 3000}");
    }
  }

  @Nested
  class HeaderDetail extends OwnSink {
    HeaderDetail() {
      super(
          "header-detail",
          "{path: out/a.txt, group-by: name, file-header: [F], detail: ['${row.id}',"
              + " '${row.name}']}");
    }
  }

  @Nested
  class Table extends OwnSink {
    Table() {
      super("table", "{name: people, create: true}");
    }

    @Override
    List<String> texts(Path folder) {
      return List.of(
          Product.run(
                  "sql",
                  folder.resolve("pipeline.yaml").toString(),
                  "create table if not exists people (id int, name text); select id, name from"
                      + " people")
              .exits(0)
              .out());
    }
  }
}
