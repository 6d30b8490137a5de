package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.option.Limits;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.report.Outcome;
import io.flatbed.engine.Amendments;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
      Pattern.compile(
          "(?s).{0,3}?\"?(?:"
              + RejectFile.LINE
              + "|"
              + RejectFile.PROBLEMS
              + ")\"?([,;\\t])(?:\"?"
              + RejectFile.PROBLEMS
              + "|[^\\n]*"
              + RejectFile.DELIVERY
              + ")");
  private static final Pattern NOT_OF_THE_NUMBER = Pattern.compile("[.,]0{1,2}$|\\D");
  private static final int ENOUGH = 8192;
  private static final int PAGE_BITS = 12;
  private static final int OWN_COLUMNS_BEFORE = 2;

  /** Where a record was rejected from. */
  public record Place(String delivery, long line) {}

  /** What is known of the deliveries that a reject file names. */
  public interface Past {
    Optional<Outcome> outcomeOf(String delivery) throws IOException;

    /** Whether an earlier file of corrections has had a record of a partial delivery. */
    boolean isCorrected(Place place) throws IOException;

    /** Hears of each record that says where it is from, with its line in the reject file. */
    void read(Place place, long line);
  }

  /** The code of the problem of a record that has been corrected before. */
  public static final String CORRECTED_BEFORE = "corrected-before";

  private final Past past;
  private final List<@Nullable Place> places = new ArrayList<>();
  private final Map<Place, BitSet> pagesOfLines = new HashMap<>();
  private final CSVParser parser;
  private final Iterator<CSVRecord> rows;
  private Schema schema;
  private final Set<String> accepted = new LinkedHashSet<>();
  private final ByteSize recordSize;
  private Edits edits = new Edits(Amendments.NONE, 0);
  private boolean onlyEdited;
  private long charactersOfRecord;
  private long line;
  private @Nullable List<String> next;

  private ReturnedRejects(InputStream text, String delimiter, Limits limits, Past past)
      throws IOException {
    this.past = past;
    recordSize = limits.recordSize();
    parser =
        CSVParser.parse(
            capped(new InputStreamReader(text, UTF_8)),
            CSVFormat.RFC4180.builder().setDelimiter(delimiter).get());
    rows = parser.iterator();
    List<String> header = requireNonNull(readRow());
    int last = header.lastIndexOf(RejectFile.DELIVERY);
    if (last <= OWN_COLUMNS_BEFORE
        || !header.get(1).equals(RejectFile.PROBLEMS)
        || header.size() > limits.columns() + OWN_COLUMNS_BEFORE + 1) {
      throw new RejectedException(
          "reject-file",
          "this reject file has lost one of the columns %s, %s and %s; send it back with the columns that it had"
              .formatted(RejectFile.LINE, RejectFile.PROBLEMS, RejectFile.DELIVERY));
    }
    schema = Schema.ofText(header.subList(OWN_COLUMNS_BEFORE, last));
    advance();
  }

  /** Whether an input is a reject file, as Flatbed or a spreadsheet saved it. */
  public static boolean isOne(Input input) throws IOException {
    return startOf(input).lookingAt();
  }

  private static Matcher startOf(Input input) throws IOException {
    try (InputStream in = input.open()) {
      return START.matcher(new String(in.readNBytes(ENOUGH), ISO_8859_1).replace("\0", ""));
    }
  }

  /** Opens an input that {@link #isOne}. */
  public static ReturnedRejects open(Input input, Limits limits, Past past) throws IOException {
    Matcher start = startOf(input);
    if (!start.lookingAt()) {
      throw new FailedException("the file changed while it was read; it loads on a later run");
    }
    InputStream text = input.openText(UTF_8);
    try {
      return new ReturnedRejects(text, start.group(1), limits, past);
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  /**
   * Has edits made to the records, which go by the lines that they first had. It may be that a
   * record without one is to stay bad.
   */
  public void amend(Edits theirs, boolean othersStayBad) {
    edits = theirs;
    onlyEdited = othersStayBad;
  }

  /** Has the headers that were left out of the first delivery left out again. */
  public void leaveOut(List<Amendments.Rename> headers) {
    schema = AmendedReader.renamed(schema, headers);
  }

  /** Where a record of the latest {@link #next} is from, unless someone has added it. */
  public @Nullable Place placeOf(int row) {
    return places.get(row);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Records next() throws IOException {
    RecordsBuilder records = new RecordsBuilder(schema);
    int width = schema.columns().size();
    places.clear();
    for (; next != null && !records.isFull(); advance()) {
      Place place = place(next);
      places.add(place);
      if (place != null) {
        past.read(place, line);
      }
      List<String> fields =
          new ArrayList<>(next.subList(Math.min(OWN_COLUMNS_BEFORE, next.size()), next.size()));
      if (fields.size() > width) {
        fields.remove(width);
      }
      long firstLine = place == null ? line : place.line();
      boolean isEdited = edits.touch(firstLine);
      if (isEdited) {
        fields = edits.make(firstLine, fields, width);
      }
      if (onlyEdited && !isEdited) {
        records.addUnreadable(
            line,
            fields,
            new Problem(
                null, "not-mended", next.size() > 1 ? next.get(1) : "", "has not been mended"));
      } else if (fields.size() < width
          || fields.stream().skip(width).anyMatch(extra -> !extra.isBlank())) {
        records.addUnreadable(
            line,
            fields,
            Problem.of(
                fields.size() < width ? "too-few-fields" : "too-many-fields",
                "does not fit the reject file's columns; put each value under its header, and leave"
                    + " nothing after "
                    + RejectFile.DELIVERY));
      } else if (place != null && past.isCorrected(place)) {
        records.addUnreadable(
            line,
            fields,
            Problem.of(CORRECTED_BEFORE, "has been corrected and loaded before; remove the row"));
      } else if (place == null && !deliveryOf(next).isEmpty()) {
        records.addUnreadable(
            line,
            fields,
            Problem.of(
                "no-line",
                "has lost its number under "
                    + RejectFile.LINE
                    + "; put it back or, for a new row, leave "
                    + RejectFile.DELIVERY
                    + " empty too"));
      } else if (place != null && isRepeated(place)) {
        records.addUnreadable(
            line,
            fields,
            Problem.of(
                "corrected-twice",
                "corrects the same line as an earlier row; remove one or, for a new row, leave "
                    + RejectFile.DELIVERY
                    + " empty"));
      } else {
        records.add(
            line,
            fields.stream()
                .limit(width)
                .<@Nullable String>map(field -> field.isEmpty() ? null : field)
                .toList());
      }
    }
    if (places.isEmpty()) {
      edits.requireAllMade();
    }
    return records.build();
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private boolean isRepeated(Place place) {
    BitSet page =
        pagesOfLines.computeIfAbsent(
            new Place(place.delivery(), place.line() >>> PAGE_BITS), any -> new BitSet());
    int bit = (int) (place.line() % (1 << PAGE_BITS));
    boolean repeated = page.get(bit);
    page.set(bit);
    return repeated;
  }

  private void advance() throws IOException {
    do {
      next = readRow();
    } while (next != null && next.stream().allMatch(String::isBlank));
    String delivery = next == null ? "" : deliveryOf(next);
    // A row that someone has added has no delivery, but the first must say where the file is from.
    if (next != null && (delivery.isEmpty() ? accepted.isEmpty() : !accepted.contains(delivery))) {
      accept(delivery);
    }
  }

  private String deliveryOf(List<String> row) {
    int column = OWN_COLUMNS_BEFORE + schema.columns().size();
    return column < row.size() ? row.get(column).strip() : "";
  }

  /** A spreadsheet may have given the line's number separators or decimals. */
  private @Nullable Place place(List<String> row) {
    Long number = Longs.tryParse(NOT_OF_THE_NUMBER.matcher(row.get(0)).replaceAll(""));
    return number == null || deliveryOf(row).isEmpty() ? null : new Place(deliveryOf(row), number);
  }

  private void accept(String delivery) throws IOException {
    Optional<Outcome> outcome = delivery.isEmpty() ? Optional.empty() : past.outcomeOf(delivery);
    if (outcome.isEmpty()) {
      throw new RejectedException(
          "reject-file",
          "line %d of this reject file names no delivery of this pipeline under %s; leave that column as it was"
              .formatted(line, RejectFile.DELIVERY),
          "corrections load on the host, and under the name, that loaded their delivery, until"
              + " files.retain drops it");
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
