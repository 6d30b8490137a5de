package io.flatbed.core.sort;

import static java.util.Objects.requireNonNull;

import io.flatbed.core.support.SharedScope;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;

/** Sorted entries in a file. */
record SortedRun(Path file, long count) {
  private static final int BUFFER = 64 * 1024;

  /** Entries in order; null at the end. */
  interface Entries {
    @Nullable SortEntry next() throws IOException;
  }

  static SortedRun write(Path file, Entries entries) throws IOException {
    long count = 0;
    try (OutputStream out = Files.newOutputStream(file)) {
      // A buffered stream would take a lock for each of the three writes.
      byte[] bytes = new byte[BUFFER];
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      for (SortEntry entry; (entry = entries.next()) != null; count++) {
        int length = SortEntry.HEADER + entry.key.length + entry.value.length;
        if (length > buffer.remaining()) {
          out.write(bytes, 0, buffer.position());
          bytes = length > bytes.length ? new byte[length] : bytes;
          buffer = ByteBuffer.wrap(bytes);
        }
        buffer.putInt(entry.key.length).putInt(entry.value.length).put(entry.key).put(entry.value);
      }
      out.write(bytes, 0, buffer.position());
    }
    return new SortedRun(file, count);
  }

  /** Merges runs; of equal keys, that of the earlier run comes first. */
  static Entries merge(List<SortedRun> runs, SharedScope streams) throws IOException {
    record Head(SortEntry entry, int run) implements Comparable<Head> {
      @Override
      public int compareTo(Head other) {
        int order = entry.compareTo(other.entry);
        return order != 0 ? order : Integer.compare(run, other.run);
      }
    }
    List<Entries> readers = new ArrayList<>();
    PriorityQueue<Head> heads = new PriorityQueue<>();
    for (SortedRun run : runs) {
      Entries reader = run.read(streams);
      heads.add(new Head(requireNonNull(reader.next()), readers.size()));
      readers.add(reader);
    }
    return () -> {
      Head least = heads.poll();
      if (least == null) {
        return null;
      }
      SortEntry following = readers.get(least.run()).next();
      if (following != null) {
        heads.add(new Head(following, least.run()));
      }
      return least.entry();
    };
  }

  private Entries read(SharedScope streams) throws IOException {
    DataInputStream in =
        streams.own(
            new DataInputStream(
                new UnsynchronizedBufferedInputStream.Builder()
                    .setPath(file)
                    .setBufferSize(BUFFER)
                    .get()));
    return new Entries() {
      private long left = count;

      @Override
      public @Nullable SortEntry next() throws IOException {
        if (left == 0) {
          return null;
        }
        left--;
        long lengths = in.readLong();

        byte[] key = new byte[(int) (lengths >>> Integer.SIZE)];
        byte[] value = new byte[(int) lengths];
        in.readFully(key);
        in.readFully(value);
        return new SortEntry(key, value);
      }
    };
  }
}
