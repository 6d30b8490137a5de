package io.flatbed.plugin.text.spi.delimited;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Makes strings of the fields that the framer marked out. */
final class Fields {
  private final CsvDialect dialect;

  Fields(CsvDialect dialect) {
    this.dialect = dialect;
  }

  /** The values of one record; of a broken one, its whole line. */
  List<String> of(Frames frames, int record) {
    return of(frames, new int[] {record}).get(0);
  }

  /** The values of some records. Outside the fast path, Commons CSV splits and unescapes them. */
  List<List<String>> of(Frames frames, int[] records) {
    Iterator<CSVRecord> split =
        dialect.hasFastPath() ? Collections.emptyIterator() : parse(frames, records).iterator();
    List<List<String>> values = new ArrayList<>();
    for (int record : records) {
      if (frames.width(record) == 0) {
        values.add(List.of(frames.text(record)));
      } else if (dialect.hasFastPath()) {
        values.add(spans(frames, record));
      } else {
        values.add(split.next().toList());
      }
    }
    return values;
  }

  private static List<String> spans(Frames frames, int record) {
    String[] fields = new String[frames.width(record)];
    for (int field = 0; field < fields.length; field++) {
      fields[field] = frames.field(frames.firstField(record) + field);
    }
    return List.of(fields);
  }

  private List<CSVRecord> parse(Frames frames, int[] records) {
    // A file with no delimiter still needs one here; no valid text has a lone surrogate.
    String delimiter =
        dialect.delimiter().isEmpty()
            ? String.valueOf(Character.MIN_SURROGATE) + '\0'
            : dialect.delimiter();
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuote(dialect.quote().isEmpty() ? null : (Character) dialect.quote().charAt(0))
            .setEscape(dialect.escape().isEmpty() ? null : (Character) dialect.escape().charAt(0))
            .get();
    // The records go to it without the padding around quotes, which it would take for data.
    int[] framed = IntStream.of(records).filter(record -> frames.width(record) > 0).toArray();
    String text =
        IntStream.of(framed)
            .mapToObj(
                record ->
                    fieldsOf(frames, record)
                        .mapToObj(field -> unpadded(frames, field))
                        .collect(joining(delimiter, "", "\n")))
            .collect(joining());
    try (CSVParser parser = CSVParser.parse(text, format)) {
      List<CSVRecord> parsed = parser.getRecords();
      if (parsed.size() == framed.length) {
        return parsed;
      }
    } catch (IOException | UncheckedIOException e) {
      // Reported below: the library's message would quote data and count lines of its own.
    }
    throw new RejectedException(
        "broken-quote",
        "the quotes or escapes from line "
            + frames.line(records[0])
            + " on cannot be followed; correct them",
        "or check the source's delimiter, quote and escape");
  }

  private String unpadded(Frames frames, int field) {
    String quote = frames.quoted.get(field) ? dialect.quote() : "";
    return quote + frames.field(field) + quote;
  }

  private static IntStream fieldsOf(Frames frames, int record) {
    return IntStream.range(frames.firstField(record), frames.firstField(record + 1));
  }
}
