package io.flatbed.plugin.headerdetail;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.problem.Rejects;
import io.flatbed.plugin.text.spi.write.Group;
import io.flatbed.plugin.text.spi.write.Grouper;
import io.flatbed.plugin.text.spi.write.Lines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Details with {@code ${seq}}. A row's number is known only once the groups are in order, so its
 * values wait in place of its line.
 */
final class NumberedDetails {
  private static final int CHUNK = 64 * 1024;

  private final LineTemplate detail;
  private final List<Slot> values;
  private long written;

  NumberedDetails(LineTemplate detail) {
    this.detail = detail;
    values =
        detail.slots().filter(slot -> slot.name().startsWith(HeaderDetail.ROW)).distinct().toList();
  }

  /** Each row as its length, and then each value after its own. */
  Cells pack(int rows, Function<Slot, Cells> ofRow) {
    List<Cells> columns = values.stream().map(ofRow).toList();
    CellsBuilder packed = new CellsBuilder(rows, 16 * rows * (1 + columns.size()));
    for (int row = 0; row < rows; row++) {
      int length = 0;
      for (Cells cells : columns) {
        length += Integer.BYTES + cells.length(row);
      }
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + length).putInt(length);
      for (Cells cells : columns) {
        bytes.putInt(cells.length(row)).put(cells.bytes(), cells.start(row), cells.length(row));
      }
      packed.append(bytes.array()).end();
    }
    return packed.build();
  }

  void write(Group group, Grouper.Content packed, Rejects rejects, OutputStream out)
      throws IOException {
    byte[] left = {};
    for (long unread = group.bytes(); unread > 0; ) {
      byte[] more = new byte[(int) Math.min(unread, Math.max(CHUNK, left.length))];
      packed.readFully(more, more.length);
      unread -= more.length;
      byte[] bytes = ByteBuffer.allocate(left.length + more.length).put(left).put(more).array();
      left = Arrays.copyOfRange(bytes, writeWholeRows(bytes, rejects, out), bytes.length);
    }
  }

  /** Gives where the last whole row ends. */
  private int writeWholeRows(byte[] bytes, Rejects rejects, OutputStream out) throws IOException {
    List<CellsBuilder> columns = values.stream().map(slot -> new CellsBuilder(16, 64)).toList();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int rows = 0;
    for (;
        in.remaining() >= Integer.BYTES
            && in.remaining() - Integer.BYTES >= in.getInt(in.position());
        rows++) {
      in.getInt();
      for (CellsBuilder column : columns) {
        int end = in.getInt() + in.position();
        column.append(bytes, in.position(), end).end();
        in.position(end);
      }
    }
    List<Cells> cells = columns.stream().map(CellsBuilder::build).toList();
    Cells numbers = Cells.numbers(rows, row -> written + row + 1);
    Lines.write(
        detail.lines(
            Batch.of(List.of(numbers)),
            slot ->
                slot.name().equals(HeaderDetail.SEQ) ? numbers : cells.get(values.indexOf(slot)),
            rejects),
        0,
        rows,
        out);
    written += rows;
    return in.position();
  }
}
