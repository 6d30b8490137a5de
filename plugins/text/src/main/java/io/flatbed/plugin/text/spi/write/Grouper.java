package io.flatbed.plugin.text.spi.write;

import io.flatbed.api.Context;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings together the lines that share a key, in bounded memory: groups in the order first seen,
 * and lines in input order.
 *
 * <p>The sorter puts each key's lines together; they go from it to a scratch file, and a second
 * sorter orders the groups, which only point into that file.
 */
public final class Grouper {
  /** Takes each group in turn. */
  public interface GroupWriter {
    void write(Group group, Content lines) throws IOException;
  }

  /** A group's lines, to be read once. */
  public interface Content {
    /** Fills a part of an array with the next bytes. */
    void readFully(byte[] into, int length) throws IOException;

    void copyTo(OutputStream out) throws IOException;
  }

  private record Gathered(Path spool, Sorter groups) {}

  private static final int BUFFER = 64 * 1024;

  private final Context context;
  private final Sorter byKey;
  private long rows;
  private long count;
  private @Nullable Gathered gathered;

  public Grouper(Context context) {
    this.context = context;
    byKey = context.sorter();
  }

  /** One cell for each row that is equal just where all these columns are. */
  public static Cells keys(List<Cells> columns, int size) {
    CellsBuilder keys = new CellsBuilder(size, 16 * size * columns.size());
    for (int row = 0; row < size; row++) {
      for (Cells cells : columns) {
        // UTF-8 has neither of these bytes.
        keys.append(cells, row).append((byte) (cells.isNull(row) ? 0xFE : 0xFF));
      }
      keys.end();
    }
    return keys.build();
  }

  /**
   * Adds a batch.
   *
   * @param leads columns whose values in a group's first row it is to remember
   * @param amounts numeric columns that it is to add up
   */
  public void add(Cells keys, Cells lines, List<Cells> leads, List<Cells> amounts)
      throws IOException {
    Map<ByteBuffer, IntStream.Builder> rowsOfKey = new LinkedHashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      rowsOfKey
          .computeIfAbsent(
              ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row)),
              key -> IntStream.builder())
          .add(row);
    }
    for (IntStream.Builder found : rowsOfKey.values()) {
      int[] members = found.build().toArray();
      Group part = Group.of(rows + members[0], members, lines, leads, amounts);
      byKey.add(
          keys.copy(members[0]),
          part.encode(
              (int) part.bytes(),
              entry -> {
                for (int row : members) {
                  entry.put(lines.bytes(), lines.start(row), lines.length(row));
                }
              }));
    }
    rows += keys.size();
  }

  /** Brings the groups together, once all rows are added, and gives their number. */
  public long count() throws IOException {
    gathered();
    return count;
  }

  private Gathered gathered() throws IOException {
    if (gathered == null) {
      Path spool = context.scratchFile();
      gathered = new Gathered(spool, gather(spool));
    }
    return gathered;
  }

  public void writeTo(GroupWriter writer) throws IOException {
    Path spool = gathered().spool();
    Sorter.Cursor groups = gathered().groups().sorted();
    try (RandomAccessFile in = new RandomAccessFile(spool.toFile(), "r")) {
      byte[] buffer = new byte[BUFFER];
      while (groups.next()) {
        ByteBuffer entry = ByteBuffer.wrap(groups.value());
        Group group = Group.decode(entry);
        in.seek(entry.getLong());
        writer.write(
            group,
            new Content() {
              @Override
              public void readFully(byte[] into, int length) throws IOException {
                in.readFully(into, 0, length);
              }

              @Override
              public void copyTo(OutputStream out) throws IOException {
                for (long left = group.bytes(); left > 0; left -= BUFFER) {
                  int length = (int) Math.min(left, BUFFER);
                  in.readFully(buffer, 0, length);
                  out.write(buffer, 0, length);
                }
              }
            });
      }
    }
  }

  /** Writes each group's lines together, and lists the groups by their first row. */
  private Sorter gather(Path spool) throws IOException {
    Sorter byFirstRow = context.sorter();
    try (OutputStream out = Lines.append(spool)) {
      Sorter.Cursor parts = byKey.sorted();
      long offset = 0;
      for (boolean more = parts.next(); more; ) {
        byte[] key = parts.key();
        Group group = copyPart(parts.value(), out);
        for (more = parts.next(); more && Arrays.equals(key, parts.key()); more = parts.next()) {
          group = group.plus(copyPart(parts.value(), out));
        }
        long start = offset;
        byFirstRow.add(
            ByteBuffer.allocate(Long.BYTES).putLong(group.firstRow()).array(),
            group.encode(Long.BYTES, entry -> entry.putLong(start)));
        offset += group.bytes();
        count++;
      }
    }
    return byFirstRow;
  }

  private static Group copyPart(byte[] entry, OutputStream out) throws IOException {
    Group part = Group.decode(ByteBuffer.wrap(entry));
    out.write(entry, entry.length - (int) part.bytes(), (int) part.bytes());
    return part;
  }
}
