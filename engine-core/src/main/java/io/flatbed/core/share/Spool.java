package io.flatbed.core.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Origin;
import io.flatbed.core.flow.Recording;
import io.flatbed.core.state.StoredJson;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/**
 * The form of {@link Recording}s in a file. Each has a head, with its length, its count of records
 * and a checksum, and then its body. Records count from the recording's first.
 */
final class Spool {
  static final int HEAD = 3 * Integer.BYTES;

  private static final int NULL = -1;

  private record Rejections(List<Recording.Rejection> all) {}

  private Spool() {}

  static ByteBuffer encode(Recording recording, long firstRecord) {
    byte[] rejections =
        recording.rejections().isEmpty()
            ? new byte[0]
            : StoredJson.write(
                new Rejections(
                    recording.rejections().stream()
                        .map(
                            rejection ->
                                new Recording.Rejection(
                                    new Origin(
                                        rejection.origin().record() - firstRecord,
                                        rejection.origin().line()),
                                    rejection.problem()))
                        .toList()));
    long size =
        HEAD
            + 3L * Integer.BYTES
            + (long) Long.BYTES * recording.hashes().length
            + rejections.length
            + recording.ends().stream().mapToLong(Spool::sizeOf).sum();
    ByteBuffer out =
        ByteBuffer.allocate(Math.toIntExact(size)).position(HEAD).putInt(recording.hashes().length);
    LongStream.of(recording.hashes()).forEach(out::putLong);
    out.putInt(rejections.length).put(rejections).putInt(recording.ends().size());
    recording.ends().forEach(rows -> put(rows, firstRecord, out));
    return out.putInt(0, out.limit() - HEAD)
        .putInt(Integer.BYTES, recording.records())
        .putInt(2 * Integer.BYTES, checksum(out.array(), HEAD))
        .flip();
  }

  /** The cells are views of the body. */
  static Recording decode(byte[] body, int records, long firstRecord, long linesBefore, Path file) {
    ByteBuffer in = ByteBuffer.wrap(body);
    long[] hashes = new long[in.getInt()];
    Arrays.setAll(hashes, record -> in.getLong());
    int length = in.getInt();
    List<Recording.Rejection> rejections =
        length == 0
            ? List.of()
            : StoredJson.read(
                    new String(body, in.position(), length, UTF_8), Rejections.class, file)
                .all()
                .stream()
                .map(
                    rejection ->
                        new Recording.Rejection(
                            new Origin(
                                rejection.origin().record() + firstRecord,
                                rejection.origin().line() + linesBefore),
                            rejection.problem()))
                .toList();
    List<Batch> ends = new ArrayList<>();
    for (int left = in.position(in.position() + length).getInt(); left > 0; left--) {
      ends.add(rows(in, firstRecord, linesBefore));
    }
    return new Recording(records, hashes, rejections, ends);
  }

  static int checksum(byte[] bytes, int from) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, from, bytes.length - from);
    return (int) sum.getValue();
  }

  private static long sizeOf(Batch rows) {
    long size = 2L * Integer.BYTES + (long) rows.size() * (Integer.BYTES + Long.BYTES);
    for (Cells cells : rows.columns()) {
      for (int row = 0; row < rows.size(); row++) {
        size += Integer.BYTES + cells.length(row);
      }
    }
    return size;
  }

  private static void put(Batch rows, long firstRecord, ByteBuffer out) {
    out.putInt(rows.size()).putInt(rows.columns().size());
    for (int row = 0; row < rows.size(); row++) {
      out.putInt((int) (rows.record(row) - firstRecord)).putLong(rows.origin(row).line());
    }
    for (Cells cells : rows.columns()) {
      for (int row = 0; row < rows.size(); row++) {
        out.putInt(cells.isNull(row) ? NULL : cells.length(row));
      }
      for (int row = 0; row < rows.size(); row++) {
        out.put(cells.bytes(), cells.start(row), cells.length(row));
      }
    }
  }

  private static Batch rows(ByteBuffer in, long firstRecord, long linesBefore) {
    int size = in.getInt();
    int width = in.getInt();
    long[] records = new long[size];
    long[] lines = new long[size];
    for (int row = 0; row < size; row++) {
      records[row] = firstRecord + in.getInt();
      lines[row] = linesBefore + in.getLong();
    }
    List<Cells> columns = new ArrayList<>();
    while (columns.size() < width) {
      columns.add(cells(in, size));
    }
    return Batch.of(columns, records, lines);
  }

  @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
  private static Cells cells(ByteBuffer in, int size) {
    int[] bounds = new int[2 * size];
    int at = in.position() + Integer.BYTES * size;
    for (int row = 0; row < size; row++) {
      int length = in.getInt();
      if (length != NULL) {
        bounds[2 * row] = at;
        at += length;
        bounds[2 * row + 1] = at;
      }
    }
    in.position(at);
    return new Cells(in.array(), bounds, 0, 2, size);
  }
}
