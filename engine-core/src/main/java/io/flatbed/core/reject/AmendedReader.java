package io.flatbed.core.reject;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.engine.Amendments;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A source's records with a person's changes. It has no layout, so that no sink copies the bytes as
 * they were.
 */
public final class AmendedReader implements RecordReader {
  private final RecordReader source;
  private final Edits edits;

  private final Schema schema;

  public AmendedReader(RecordReader source, List<Amendments.Rename> renames, Edits edits) {
    this.source = source;
    this.edits = edits;
    schema = renamed(source.schema(), renames);
  }

  /**
   * One that is left out stays, as absent: it is still part of the content, and of a reject file.
   */
  static Schema renamed(Schema read, List<Amendments.Rename> renames) {
    Schema.Builder columns = new Schema.Builder(read.isDeclared());
    for (Column column : read.columns()) {
      String name =
          renames.stream()
              .filter(rename -> rename.header().equals(column.name()))
              .findFirst()
              .orElse(new Amendments.Rename(column.name(), column.name()))
              .column();
      columns.add(
          requireNonNullElse(name, column.name()), column.type(), column.absent() || name == null);
    }
    return columns.build();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Records next() throws IOException {
    Records read = source.next();
    if (read == null) {
      edits.requireAllMade();
      return null;
    }
    List<Cells> columns = read.columns();
    long[] lines = IntStream.range(0, read.size()).mapToLong(read::line).toArray();
    SortedMap<Integer, Records.Unreadable> unreadable = new TreeMap<>();
    read.unreadable().forEach(record -> unreadable.put(record.row(), record));
    Map<Integer, List<String>> edited = new HashMap<>();
    for (int row = 0; row < lines.length; row++) {
      if (edits.touch(lines[row])) {
        requireText();
        Records.Unreadable before = unreadable.remove(row);
        List<String> cells =
            edits.make(
                lines[row],
                before != null ? before.fields() : textsOf(columns, row),
                columns.size());
        if (before != null && cells.size() > columns.size()) {
          unreadable.put(row, new Records.Unreadable(row, cells, before.problem()));
        } else {
          edited.put(row, cells);
        }
      }
    }
    return new Records(
        edited.isEmpty()
            ? columns
            : IntStream.range(0, columns.size())
                .mapToObj(index -> withEdits(columns.get(index), index, edited))
                .toList(),
        lines,
        List.copyOf(unreadable.values()),
        null);
  }

  @Override
  public boolean hasDateCells() {
    return source.hasDateCells();
  }

  @Override
  public Optional<String> delimiter() {
    return source.delimiter();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  /** Later steps trust a typed value, so one that a person typed would go unchecked. */
  private void requireText() {
    if (!schema.columns().stream().allMatch(column -> column.type().equals(Type.TEXT))) {
      throw new RejectedException(
          "cannot-mend",
          "values of this kind of file cannot be changed here; correct the file itself, and send it"
              + " again");
    }
  }

  private static List<String> textsOf(List<Cells> columns, int row) {
    return columns.stream().map(cells -> cells.text(row)).toList();
  }

  /** An empty text that nobody touched does not become a null. */
  private static Cells withEdits(Cells read, int column, Map<Integer, List<String>> edited) {
    CellsBuilder cells = new CellsBuilder(read.size(), 8 * read.size());
    for (int row = 0; row < read.size(); row++) {
      List<String> record = edited.get(row);
      if (record == null || record.get(column).equals(read.text(row))) {
        cells.add(read, row);
      } else {
        cells.add(Strings.emptyToNull(record.get(column)));
      }
    }
    return cells.build();
  }
}
