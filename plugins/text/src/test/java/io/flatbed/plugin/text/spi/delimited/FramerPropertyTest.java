package io.flatbed.plugin.text.spi.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/**
 * Holds the byte-level fast path to Commons CSV. {@code -Djqwik.tries.default=100000} makes it
 * longer.
 */
class FramerPropertyTest {
  private static final Limits LIMITS =
      new Limits(ByteSize.parse("1MiB"), 100, ByteSize.parse("1MiB"), Duration.ofHours(1));

  private record Framed(long line, Frames.Kind kind, List<String> fields, String raw) {}

  @Provide
  Arbitrary<List<List<String>>> tables() {
    Arbitrary<String> value =
        Arbitraries.of(
                "a",
                "é",
                "👩",
                " ",
                ",",
                ";",
                "|",
                "\"",
                "'",
                "\\",
                "\n",
                "\r\n",
                "\r",
                "1",
                "þ",
                "\t",
                "x".repeat(29))
            .list()
            .ofMaxSize(4)
            .map(pieces -> String.join("", pieces));
    return value.list().ofMinSize(1).ofMaxSize(4).list().ofMaxSize(6);
  }

  @Provide
  Arbitrary<CsvDialect> dialects() {
    return Arbitraries.of(
        new CsvDialect(",", "\"", "", ""),
        new CsvDialect(";", "'", "", ""),
        new CsvDialect("|~", "\"", "", ""),
        new CsvDialect("þ", "\"", "", ""),
        new CsvDialect("\t", "\"", "", ""),
        new CsvDialect(",", "\"", "\\", ""));
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("ab ,,|~\"\"'\\\r\n\n;é").ofMaxLength(40);
  }

  @Property(seed = "20240131")
  void readsWhatCommonsCsvReadsAtEveryBufferSize(
      @ForAll("tables") List<List<String>> table,
      @ForAll("dialects") CsvDialect dialect,
      @ForAll("lineEnds") String lineEnd,
      @ForAll boolean quoteAll)
      throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(dialect.delimiter())
            .setQuote(dialect.quote().charAt(0))
            .setEscape(dialect.escape().isEmpty() ? null : (Character) dialect.escape().charAt(0))
            .setRecordSeparator(lineEnd)
            .setQuoteMode(quoteAll ? QuoteMode.ALL : QuoteMode.MINIMAL)
            .get();
    StringBuilder text = new StringBuilder();
    try (CSVPrinter printer = new CSVPrinter(text, format)) {
      printer.printRecords(table);
    }
    List<List<String>> oracle;
    try (CSVParser parser = CSVParser.parse(text.toString(), format)) {
      oracle = parser.stream().map(CSVRecord::toList).toList();
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    for (int bufferSize = 1; bufferSize <= bytes.length + 1; bufferSize++) {
      assertThat(frame(bytes, dialect, bufferSize)).extracting(Framed::fields).isEqualTo(oracle);
    }
  }

  @Property(seed = "20240131")
  void everyByteOfAnyTextIsInOneRecordWhoseLineIsRight(
      @ForAll("noise") String text, @ForAll("dialects") CsvDialect dialect) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    List<Framed> records = frame(bytes, dialect, bytes.length + 1);
    StringBuilder before = new StringBuilder();
    for (Framed record : records) {
      assertThat(record.line()).isEqualTo(before.toString().lines().count() + 1);
      before.append(record.raw());
    }
    assertThat(before).hasToString(text);
    for (int bufferSize = 1; bufferSize <= bytes.length; bufferSize++) {
      assertThat(frame(bytes, dialect, bufferSize)).isEqualTo(records);
    }
  }

  private static List<Framed> frame(byte[] bytes, CsvDialect dialect, int bufferSize)
      throws IOException {
    List<Framed> records = new ArrayList<>();
    try (Framer framer =
        new Framer(new ByteArrayInputStream(bytes), dialect, 0, LIMITS, bufferSize)) {
      for (Frames frames; (frames = framer.next()) != null; ) {
        for (int record = 0; record < frames.count; record++) {
          String raw =
              new String(
                  frames.bytes,
                  frames.start(record),
                  frames.start(record + 1) - frames.start(record),
                  UTF_8);
          records.add(
              new Framed(
                  frames.line(record),
                  frames.kind(record),
                  new Fields(dialect).of(frames, record),
                  raw));
        }
      }
    }
    return records;
  }
}
