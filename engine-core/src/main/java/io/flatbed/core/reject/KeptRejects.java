package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.flatbed.api.Input;
import io.flatbed.api.RecordReader;
import io.flatbed.api.RejectKeeper;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.RecordsBuilder;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.report.Report;
import io.flatbed.core.disk.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads a delivery's reject files for a {@link RejectKeeper}. */
public final class KeptRejects implements RecordReader {
  private static final Schema COLUMNS =
      new Schema.Builder(true)
          .add("input", Type.TEXT)
          .add("line", Type.of(Type.Kind.INTEGER))
          .add("problems", Type.TEXT)
          .add("record", Type.TEXT)
          .build();

  /** The key of the fields that a record had beyond its header. */
  private static final String TOO_MANY = "_extra";

  /** Opens a reject file, wherever it lies. */
  public interface Opener {
    Input open(Path file) throws IOException;
  }

  private final Iterator<Report.InputReport> inputs;
  private final Opener opener;
  private @Nullable CSVParser parser;
  private Iterator<CSVRecord> rows = Collections.emptyIterator();
  private List<String> header = List.of();
  private String input = "";

  public KeptRejects(Report report, Opener opener) {
    this.opener = opener;
    String only =
        report.file() == null
            ? report.pipeline()
            : FileNames.restore(report.file()).getFileName().toString();
    inputs =
        (report.inputs().isEmpty()
                ? List.of(new Report.InputReport(only, report.rejectFile()))
                : report.inputs())
            .iterator();
  }

  @Override
  public Schema schema() {
    return COLUMNS;
  }

  @Override
  public @Nullable Records next() throws IOException {
    RecordsBuilder records = new RecordsBuilder(COLUMNS);
    while (!records.isFull() && hasRow()) {
      List<String> cells = cellsOf(rows.next());
      records.add(0, List.of(input, cells.get(0), cells.get(1), json(cells)));
    }
    return records.build();
  }

  @Override
  public void close() throws IOException {
    if (parser != null) {
      parser.close();
    }
  }

  private boolean hasRow() throws IOException {
    while (!rows.hasNext() && inputs.hasNext()) {
      Report.InputReport next = inputs.next();
      if (next.rejectFile() != null) {
        close();
        input = next.name();
        parser =
            CSVParser.parse(
                opener.open(FileNames.restore(next.rejectFile())).openText(UTF_8),
                UTF_8,
                CSVFormat.RFC4180);
        rows = parser.iterator();
        header = rows.hasNext() ? cellsOf(rows.next()) : List.of();
      }
    }
    return rows.hasNext();
  }

  /** A second column of one name gets its place added to that. */
  private String json(List<String> cells) {
    int end = header.lastIndexOf(RejectFile.DELIVERY);
    ObjectNode record = JsonNodeFactory.instance.objectNode();
    for (int column = 2; column < end; column++) {
      String name = header.get(column);
      record.put(
          record.has(name) ? name + " (" + (column - 1) + ")" : name,
          cells.get(column).isEmpty() ? null : cells.get(column));
    }
    cells
        .subList(end + 1, cells.size())
        .forEach(extra -> record.withArrayProperty(TOO_MANY).add(extra));
    return record.toString();
  }

  private static List<String> cellsOf(CSVRecord row) {
    return row.stream().map(Formulas::unescape).toList();
  }
}
