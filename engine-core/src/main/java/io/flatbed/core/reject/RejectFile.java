package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Records;
import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.RejectedException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;

/**
 * Writes the bad records in the sender's own columns. It reads the source again for their values,
 * so that rows need not carry them through the steps.
 */
public final class RejectFile {
  static final String LINE = "_line";
  static final String PROBLEMS = "_problems";
  static final String DELIVERY = "_delivery";

  static final String BETWEEN_REASONS = " | ";

  /** Excel shows no more of a cell. */
  static final int LONGEST_CELL = 32_000;

  private final CSVPrinter out;
  private final int width;

  private RejectFile(CSVPrinter out, int width) {
    this.out = out;
    this.width = width;
  }

  /**
   * Writes the file of one input.
   *
   * @param first the number of the input's first record
   * @param delivery what the file is to name as its origin
   * @param partial whether the other records load. Corrections that are bad again then keep the
   *     delivery and line that they correct, so that they are known by whichever file they come
   *     back in.
   */
  public static void write(
      Path file, RecordReader source, long first, Reasons bad, String delivery, boolean partial)
      throws IOException {
    try (Writer text = Files.newBufferedWriter(file);
        CSVPrinter out = new CSVPrinter(text, CSVFormat.RFC4180)) {
      // Without the mark, Excel reads UTF-8 as the system's code page.
      text.write(ByteOrderMark.UTF_BOM);
      List<String> names = source.schema().names();
      RejectFile rejects = new RejectFile(out, names.size());
      rejects.print(LINE, PROBLEMS, names, DELIVERY);
      rejects.printAll(source, first, bad, delivery, partial);
    } catch (RejectedException e) {
      // The fault that ended the first reading, which is reported; the records before it are
      // listed.
    }
  }

  private void printAll(
      RecordReader source, long start, Reasons bad, String delivery, boolean partial)
      throws IOException {
    long first = start;
    for (Records records;
        bad.record() < Long.MAX_VALUE && (records = source.next()) != null;
        first += records.size()) {
      Map<Integer, List<String>> unreadable = new HashMap<>();
      records.unreadable().forEach(record -> unreadable.put(record.row(), record.fields()));
      while (bad.record() < first + records.size()) {
        int row = (int) (bad.record() - first);
        Set<String> reasons = bad.take();
        List<String> fields = unreadable.get(row);
        ReturnedRejects.Place place =
            requireNonNullElse(
                partial && source instanceof ReturnedRejects returned
                    ? returned.placeOf(row)
                    : null,
                new ReturnedRejects.Place(delivery, records.line(row)));
        print(
            Long.toString(place.line()),
            String.join(BETWEEN_REASONS, reasons),
            fields != null
                ? fields
                : records.columns().stream().map(cells -> cells.text(row)).toList(),
            place.delivery());
      }
    }
  }

  /** Fields beyond the header's go after the last column, so that none is lost or misplaced. */
  private void print(String line, String problems, List<String> fields, String delivery)
      throws IOException {
    List<String> cells = new ArrayList<>(fields);
    while (cells.size() < width) {
      cells.add("");
    }
    cells.add(width, delivery);
    cells.addAll(
        0,
        List.of(
            line,
            problems.length() > LONGEST_CELL
                ? problems.substring(0, problems.lastIndexOf(' ', LONGEST_CELL) + 1) + "..."
                : problems));
    out.printRecord(cells.stream().map(Formulas::escape).toList());
  }

  /** Whether a row is the header of a reject file. */
  static boolean isHeader(List<String> row) {
    return row.size() > 3
        && row.get(1).equals(PROBLEMS)
        && row.get(row.size() - 1).equals(DELIVERY);
  }

  static FailedException changed() {
    return new FailedException(
        "the reject file has been changed since it was written; send it back as a file");
  }

  /** Copies a reject file, less the records of some places, and tells how many it has kept. */
  public static long copy(
      InputStream from, OutputStream to, Predicate<ReturnedRejects.Place> isLeftOut)
      throws IOException {
    CSVPrinter out =
        new CSVPrinter(new BufferedWriter(new OutputStreamWriter(to, UTF_8)), CSVFormat.RFC4180);
    try (CSVParser in = CSVParser.parse(from, UTF_8, CSVFormat.RFC4180)) {
      Iterator<CSVRecord> rows = in.iterator();
      List<String> header = rows.hasNext() ? rows.next().toList() : List.of();
      if (!isHeader(header)) {
        throw changed();
      }
      out.getOut().append(ByteOrderMark.UTF_BOM);
      out.printRecord(Iterables.concat(List.of(LINE), Iterables.skip(header, 1)));
      while (rows.hasNext()) {
        CSVRecord row = rows.next();
        Long line = row.size() < header.size() ? null : Longs.tryParse(row.get(0));
        if (line == null) {
          throw changed();
        } else if (!isLeftOut.test(new ReturnedRejects.Place(row.get(header.size() - 1), line))) {
          out.printRecord(row);
        }
      }
    }
    out.flush();
    return out.getRecordCount() - 1;
  }
}
