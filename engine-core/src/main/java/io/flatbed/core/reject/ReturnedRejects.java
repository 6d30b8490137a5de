package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** Reads a reject file that has come back corrected, as the records of the sender's own columns. */
public final class ReturnedRejects implements RecordReader {
  private static final Pattern START =
      Pattern.compile("(?s).{0,3}?\"?" + RejectFile.LINE + "\"?([,;\t])\"?" + RejectFile.PROBLEMS);
  private static final int ENOUGH = 64;
  private static final int OWN_COLUMNS_BEFORE = 2;

  /** Looks up the outcome of the delivery that wrote a reject file. */
  public interface Outcomes {
    Optional<Outcome> of(String delivery) throws IOException;
  }

  private final Outcomes outcomes;
  private final CSVParser parser;
  private final Iterator<CSVRecord> rows;
  private final Schema schema;
  private final Set<String> accepted = new LinkedHashSet<>();
  private final ByteSize recordSize;
  private long charactersOfRecord;
  private long line;
  private @Nullable List<String> next;

  private ReturnedRejects(InputStream text, String delimiter, Limits limits, Outcomes outcomes)
      throws IOException {
    this.outcomes = outcomes;
    recordSize = limits.recordSize();
    parser =
        CSVParser.parse(
            capped(new InputStreamReader(text, UTF_8)),
            CSVFormat.RFC4180.builder().setDelimiter(delimiter).get());
    rows = parser.iterator();
    List<String> header = requireNonNull(readRow());
    int last = header.lastIndexOf(RejectFile.DELIVERY);
    if (last <= OWN_COLUMNS_BEFORE || header.size() > limits.columns() + OWN_COLUMNS_BEFORE + 1) {
      throw new RejectedException(
          "reject-file",
          "this reject file has lost its column "
              + RejectFile.DELIVERY
              + "; send it back with the columns that it had");
    }
    schema = Schema.ofText(header.subList(OWN_COLUMNS_BEFORE, last));
    advance();
  }

  /** Opens the input if it is a reject file, as Flatbed or a spreadsheet saved it. */
  public static Optional<ReturnedRejects> open(Input input, Limits limits, Outcomes outcomes)
      throws IOException {
    Matcher start;
    try (InputStream in = input.open()) {
      start = START.matcher(new String(in.readNBytes(ENOUGH), ISO_8859_1).replace("\0", ""));
    }
    if (!start.lookingAt()) {
      return Optional.empty();
    }
    InputStream text = input.openText(UTF_8);
    try {
      return Optional.of(new ReturnedRejects(text, start.group(1), limits, outcomes));
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  /** The delivery that the first record was rejected from. */
  public Optional<String> firstDelivery() {
    return accepted.stream().findFirst();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Records next() throws IOException {
    RecordsBuilder records = new RecordsBuilder(schema);
    int width = schema.columns().size();
    for (; next != null && !records.isFull(); advance()) {
      List<String> fields =
          new ArrayList<>(next.subList(Math.min(OWN_COLUMNS_BEFORE, next.size()), next.size()));
      if (fields.size() > width) {
        fields.remove(width);
      }
      if (fields.size() < width
          || fields.stream().skip(width).anyMatch(extra -> !extra.isBlank())) {
        records.addUnreadable(
            line,
            fields,
            Problem.of(
                fields.size() < width ? "too-few-fields" : "too-many-fields",
                "does not fit the reject file's columns; put each value under its header, and leave"
                    + " nothing after "
                    + RejectFile.DELIVERY));
      } else {
        records.add(
            line,
            fields.stream()
                .limit(width)
                .<@Nullable String>map(field -> field.isEmpty() ? null : field)
                .toList());
      }
    }
    return records.build();
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private void advance() throws IOException {
    do {
      next = readRow();
    } while (next != null && next.stream().allMatch(String::isBlank));
    int column = OWN_COLUMNS_BEFORE + schema.columns().size();
    String delivery = next != null && column < next.size() ? next.get(column).strip() : "";
    // A row that someone has added has no delivery, but the first must say where the file is from.
    if (next != null && (delivery.isEmpty() ? accepted.isEmpty() : !accepted.contains(delivery))) {
      accept(delivery);
    }
  }

  private void accept(String delivery) throws IOException {
    Optional<Outcome> outcome = delivery.isEmpty() ? Optional.empty() : outcomes.of(delivery);
    if (outcome.isEmpty()) {
      throw new RejectedException(
          "reject-file",
          "line %d of this reject file names no delivery of this pipeline under %s; leave that column as it was"
              .formatted(line, RejectFile.DELIVERY));
    }
    if (outcome.get() != Outcome.PARTIAL) {
      throw new RejectedException(
          "reject-file",
          "this is the reject file of a delivery of which nothing was loaded, so it lacks the good"
              + " rows; correct the original file, and send all of it again");
    }
    accepted.add(delivery);
  }

  private @Nullable List<String> readRow() throws IOException {
    line = parser.getCurrentLineNumber() + 1;
    charactersOfRecord = 0;
    try {
      return rows.hasNext() ? rows.next().stream().map(Formulas::unescape).toList() : null;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw new RejectedException(
            "broken-quote",
            "line " + line + " of this reject file has a quote that does not close; correct it");
      }
      throw e;
    }
  }

  /** Commons CSV would read an unclosed quote until memory ran out. */
  private Reader capped(Reader text) {
    return new ProxyReader(text) {
      @Override
      protected void afterRead(int count) {
        charactersOfRecord += count;
        if (charactersOfRecord > 2 * recordSize.bytes() + RejectFile.LONGEST_CELL) {
          throw new RejectedException(
              "record-too-long",
              "the record on line "
                  + line
                  + " is longer than "
                  + recordSize
                  + "; check its quotes");
        }
      }
    };
  }
}
