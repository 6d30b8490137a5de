package io.flatbed.plugin.database.jdbc;

import io.flatbed.api.RecordReader;
import io.flatbed.api.data.Batch;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Records in a scratch file, to be read any number of times. A record's line is its number. */
public record Spool(Schema schema, Path file, long size) {
  private static final int BUFFER = 64 * 1024;

  public static Spool write(RecordReader reader, Path file) throws IOException {
    long size = 0;
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER))) {
      for (Records records; (records = reader.next()) != null; ) {
        out.writeInt(records.size());
        size += records.size();
        for (Cells cells : records.columns()) {
          ByteBuffer bounds = ByteBuffer.allocate(2 * Integer.BYTES * cells.size());
          int used = 0;
          for (int row = 0; row < cells.size(); row++) {
            bounds.putInt(cells.start(row)).putInt(cells.end(row));
            used = Math.max(used, cells.end(row));
          }
          out.write(bounds.array());
          out.writeInt(used);
          out.write(cells.bytes(), 0, used);
        }
      }
      out.writeInt(0);
    }
    return new Spool(reader.schema(), file, size);
  }

  public RecordReader open() throws IOException {
    DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER));
    return new RecordReader() {
      private long read;
      private boolean ended;

      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public @Nullable Records next() throws IOException {
        int count = ended ? 0 : in.readInt();
        ended = count == 0;
        if (ended) {
          return null;
        }
        List<Cells> columns = new ArrayList<>();
        while (columns.size() < schema.columns().size()) {
          int[] bounds = new int[2 * count];
          ByteBuffer.wrap(readFully(in, Integer.BYTES * bounds.length)).asIntBuffer().get(bounds);
          columns.add(new Cells(readFully(in, in.readInt()), bounds, 0, 2, count));
        }
        read += count;
        return new Records(
            columns, LongStream.rangeClosed(read - count + 1, read).toArray(), List.of(), null);
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  /** A copy of the records whose numbers, from 0, pass a test. */
  public Spool only(LongPredicate wanted, Path copy) throws IOException {
    try (RecordReader all = open()) {
      return write(
          new RecordReader() {
            @Override
            public Schema schema() {
              return schema;
            }

            @Override
            public @Nullable Records next() throws IOException {
              for (Records records; (records = all.next()) != null; ) {
                Batch batch = Batch.of(records, records.line(0) - 1);
                Batch kept = batch.filter(row -> wanted.test(batch.record(row)));
                if (kept.size() > 0) {
                  return new Records(kept.columns(), new long[kept.size()], List.of(), null);
                }
              }
              return null;
            }

            @Override
            public void close() {}
          },
          copy);
    }
  }

  private static byte[] readFully(DataInputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }
}
