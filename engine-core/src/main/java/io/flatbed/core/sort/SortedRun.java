package io.flatbed.core.sort;

import static java.util.Objects.requireNonNull;

import io.flatbed.core.support.SharedScope;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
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
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER)) {
      ByteBuffer lengths = ByteBuffer.allocate(2 * Integer.BYTES);
      for (SortEntry entry; (entry = entries.next()) != null; count++) {
        out.write(lengths.clear().putInt(entry.key.length).putInt(entry.value.length).array());
        out.write(entry.key);
        out.write(entry.value);
      }
    }
    return new SortedRun(file, count);
  }

  /** Merges runs; of equal keys, that of the earlier run comes first. */
  static Entries merge(List<SortedRun> runs, SharedScope streams) throws IOException {
    record Head(SortEntry entry, int run) {}
    List<Entries> readers = new ArrayList<>();
    PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::entry).thenComparingInt(Head::run));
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
            new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER)));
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
