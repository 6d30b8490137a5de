package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Sorter;
import io.flatbed.api.data.Cells;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorted entries in a file, found again by the first key of each block, which is all that memory
 * holds.
 */
final class SortedFile implements Entries, Closeable {
  private static final int BLOCK = 4096;
  private static final int BUFFER = 64 * 1024;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(long start, byte[] firstKey) {}

  private final List<Block> blocks = new ArrayList<>();
  private final FileChannel file;
  private long size;

  SortedFile(Sorter.Cursor entries, Path scratch) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(scratch), BUFFER))) {
      while (entries.next()) {
        if (blocks.isEmpty() || size - blocks.get(blocks.size() - 1).start() >= BLOCK) {
          blocks.add(new Block(size, entries.key()));
        }
        for (byte[] bytes : List.of(entries.key(), entries.value())) {
          out.writeInt(bytes.length);
          out.write(bytes);
          size += Integer.BYTES + bytes.length;
        }
      }
    }
    file = FileChannel.open(scratch, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
  }

  @Override
  public List<List<Match>> find(Cells keys, int most) throws IOException {
    List<List<Match>> answers = new ArrayList<>(keys.size());
    for (int row = 0; row < keys.size(); row++) {
      answers.add(find(keys.copy(row), most));
    }
    return answers;
  }

  private List<Match> find(byte[] key, int most) throws IOException {
    List<Match> found = new ArrayList<>(1);
    for (int block = lastBefore(key); block < blocks.size(); block++) {
      byte[] bytes = read(block);
      for (ByteBuffer entries = ByteBuffer.wrap(bytes); entries.hasRemaining(); ) {
        int keyEnd = entries.getInt() + entries.position();
        int order = Arrays.compareUnsigned(bytes, entries.position(), keyEnd, key, 0, key.length);
        int length = entries.position(keyEnd).getInt();
        if (order > 0 || found.size() == most) {
          return found;
        } else if (order == 0) {
          found.add(
              new Match(
                  Arrays.copyOfRange(bytes, entries.position(), entries.position() + length)));
        }
        entries.position(entries.position() + length);
      }
    }
    return found;
  }

  /** The last block that starts below a key, or the first. */
  private int lastBefore(byte[] key) {
    int low = 0;
    for (int high = blocks.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(blocks.get(middle).firstKey(), key) < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private byte[] read(int block) throws IOException {
    long start = blocks.get(block).start();
    ByteBuffer entries =
        ByteBuffer.allocate(
            Math.toIntExact(
                (block + 1 < blocks.size() ? blocks.get(block + 1).start() : size) - start));
    while (entries.hasRemaining()) {
      if (file.read(entries, start + entries.position()) < 0) {
        throw new EOFException("a scratch file was cut short");
      }
    }
    return entries.array();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
