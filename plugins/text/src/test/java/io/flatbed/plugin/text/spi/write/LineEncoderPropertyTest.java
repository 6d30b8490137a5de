package io.flatbed.plugin.text.spi.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.plugin.text.spi.delimited.Delimiter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.assertj.core.api.Assertions;

/** Holds the word-wise encoder to what Commons CSV reads back. */
class LineEncoderPropertyTest {
  private static final int COLUMNS = 3;

  @Provide
  Arbitrary<List<List<String>>> tables() {
    return Arbitraries.of(
            "",
            "a",
            "é",
            "þ",
            " ",
            ",",
            "|",
            "~",
            "\"",
            "\t",
            "\n",
            "\r",
            "1234567",
            "x".repeat(1500))
        .list()
        .ofMaxSize(4)
        .map(pieces -> String.join("", pieces))
        .list()
        .ofSize(COLUMNS)
        .list()
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> delimiters() {
    return Arbitraries.of(",", "\t", "þ", "|~");
  }

  @Property(seed = "20240131")
  void commonsCsvReadsBackEveryValue(
      @ForAll("tables") List<List<String>> table,
      @ForAll("delimiters") String delimiter,
      @ForAll TextFormat.Newline newline,
      @ForAll boolean roomAfterValues,
      @ForAll Random random)
      throws IOException {
    List<List<String>> expected = new ArrayList<>();
    table.forEach(row -> expected.add(new ArrayList<>()));
    List<Cells> columns = new ArrayList<>();
    for (int column = 0; column < COLUMNS; column++) {
      CellsBuilder cells = new CellsBuilder(table.size(), roomAfterValues ? 1 << 16 : 0);
      for (List<String> row : table) {
        cells.add(row.get(column));
      }
      // A value is often the very one above it, as after an unpivot.
      int[] rows = new int[table.size()];
      for (int row = 0; row < rows.length; row++) {
        rows[row] = row > 0 && random.nextInt(4) > column ? rows[row - 1] : row;
        expected.get(row).add(table.get(rows[row]).get(column));
      }
      columns.add(cells.build().select(rows));
    }
    Cells lines =
        new LineEncoder(
                new TextFormat(new Delimiter(delimiter), null, false, null, false, newline, false),
                List.of("a", "b", "c"))
            .encode(Batch.of(columns), (origin, problem) -> Assertions.fail(problem.message()));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Lines.write(lines, 0, lines.size(), text);

    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(delimiter).get();
    try (CSVParser parser = CSVParser.parse(text.toString(UTF_8), format)) {
      assertThat(parser.stream().map(CSVRecord::toList)).containsExactlyElementsOf(expected);
    }
  }
}
