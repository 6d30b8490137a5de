package io.flatbed.core.content;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The hashes of records in a file, eight bytes each. The last bit says whether the record loaded.
 */
public record HashLog(Path file) {
  /** Takes each hash without its last bit. */
  public interface Reader {
    void take(long hash, boolean loaded) throws IOException;
  }

  void add(long[] hashes, boolean[] loaded) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * hashes.length);
    for (int record = 0; record < hashes.length; record++) {
      bytes.putLong((hashes[record] & ~1L) | (loaded[record] ? 1 : 0));
    }
    try {
      Files.write(file, bytes.array(), StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How many records it has. */
  public long size() throws IOException {
    return Files.size(file) / Long.BYTES;
  }

  public void read(Reader reader) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      for (long left = size(); left > 0; left--) {
        long entry = in.readLong();
        reader.take(entry & ~1L, (entry & 1) == 1);
      }
    }
  }
}
