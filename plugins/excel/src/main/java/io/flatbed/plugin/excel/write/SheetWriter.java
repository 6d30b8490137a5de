package io.flatbed.plugin.excel.write;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.SinkWriter;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Origin;
import io.flatbed.api.data.PackedRows;
import io.flatbed.api.data.Schema;
import io.flatbed.api.data.Type;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * One sheet in one pass. Its rows wait in a scratch file, since the widths of the columns come
 * first and sheets come one after another.
 */
final class SheetWriter implements SinkWriter {
  private static final int BUFFER = 64 * 1024;
  private static final int WIDEST = 60;
  private static final int MARGIN = 2;

  private final String name;
  private final List<Column> columns;
  private final Book book;
  private final Path scratch;
  private final int[] widths;
  private @Nullable DataOutputStream out;
  private int rows;

  SheetWriter(String name, Schema input, Book book, Path scratch) {
    this.name = name;
    this.book = book;
    this.scratch = scratch;
    columns = input.columns();
    if (columns.size() > Worksheet.MAX_COLS) {
      throw tooLarge(Worksheet.MAX_COLS, "columns");
    }
    for (Column column : columns) {
      CellText.problemOf(column.name(), column.name())
          .ifPresent(
              problem -> {
                throw new RejectedException(List.of(problem));
              });
    }
    widths = columns.stream().mapToInt(column -> column.name().length()).toArray();
  }

  String name() {
    return name;
  }

  /** Gives the columns, and last the packed rows. */
  @Override
  public Batch prepare(Batch batch, Rejects rejects) {
    for (Column column : columns) {
      Cells cells = batch.cells(column);
      for (int row = 0; column.type().kind() == Type.Kind.TEXT && row < batch.size(); row++) {
        Origin origin = batch.origin(row);
        CellText.problemOf(column.name(), cells.text(row))
            .ifPresent(problem -> rejects.reject(origin, problem));
      }
    }
    return batch.with(
        Stream.concat(batch.columns().stream(), Stream.of(PackedRows.pack(batch))).toList());
  }

  @Override
  public void write(Batch prepared, Rejects rejects) throws IOException {
    rows += prepared.size();
    if (rows >= Worksheet.MAX_ROWS) {
      throw tooLarge(Worksheet.MAX_ROWS - 1, "rows");
    }
    out =
        out == null
            ? new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(scratch), BUFFER))
            : out;
    Cells packed = prepared.columns().get(columns.size());
    for (int row = 0; row < prepared.size(); row++) {
      for (Column column : columns) {
        widths[column.index()] =
            Math.max(widths[column.index()], prepared.cells(column).length(row));
      }
      out.writeInt(packed.length(row));
      out.write(packed.bytes(), packed.start(row), packed.length(row));
    }
  }

  @Override
  public void finish(Rejects rejects) throws IOException {
    close();
    book.sheetIsFinished();
  }

  void writeTo(Worksheet sheet) throws IOException {
    sheet.freezePane(0, 1);
    for (Column column : columns) {
      sheet.width(column.index(), Math.min(WIDEST, widths[column.index()]) + MARGIN);
      CellText.write(sheet, 0, column.index(), column.name());
      sheet.style(0, column.index()).bold().set();
    }
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(scratch), BUFFER))) {
      for (int done = 0; done < rows; ) {
        Batch batch = read(in, rows - done);
        for (int row = 0; row < batch.size(); row++) {
          done++;
          for (Column column : columns) {
            if (!batch.cells(column).isNull(row)) {
              TypedCell.write(
                  sheet, done, column.index(), column.type().kind(), batch.cells(column).text(row));
            }
          }
        }
        sheet.flush();
      }
    }
    sheet.finish();
  }

  private Batch read(DataInputStream in, int most) throws IOException {
    PackedRows batch = new PackedRows(columns.size());
    for (int count = 0; count < most && !batch.isFull(); count++) {
      batch.add(in.readNBytes(in.readInt()));
    }
    return requireNonNull(batch.build());
  }

  private RejectedException tooLarge(int most, String what) {
    return new RejectedException(
        "too-large",
        String.format(
            Locale.ROOT,
            "there are more than the %,d %s that a sheet holds; send fewer at a time",
            most,
            what),
        "or write several sheets with when, or a csv");
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
