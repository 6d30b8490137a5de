package io.flatbed.core.input;

import com.google.common.io.ByteStreams;
import io.flatbed.api.Scope;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import io.flatbed.core.disk.JunkFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.compress.MemoryLimitException;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a packed file, past the junk in it. One that is cut, damaged or too large rejects
 * its delivery.
 */
final class PackedFile implements Closeable {
  private final Path file;
  private final SeekableByteChannel packed;
  private final ByteSize limit;
  private final Codec codec;
  private Codec.@Nullable Entries entries;
  private long stated;
  private long unpacked;

  PackedFile(Codec codec, Path file, ByteSize limit) throws IOException {
    this.codec = codec;
    this.file = file;
    this.limit = limit;
    packed = Files.newByteChannel(file);
  }

  Optional<Codec.Entry> next() throws IOException {
    return blamingDamage(
        () -> {
          entries = entries == null ? codec.decode(packed) : entries;
          for (Codec.Entry entry; (entry = entries.next()) != null; ) {
            stated += Math.max(0, entry.size());
            requireWithinLimit(stated);
            if (!JunkFiles.isEntry(entry.name())) {
              return Optional.of(entry);
            }
          }
          return Optional.empty();
        });
  }

  /** Opens the latest entry, and tells as it goes how far into the packed file it has come. */
  InputStream open(Codec.Entry entry, LongConsumer position) throws IOException {
    InputStream bytes = blamingDamage(entry.content());
    return new InputStream() {
      private long count;
      private boolean ended;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        if (length == 0 || ended) {
          return length == 0 ? 0 : -1;
        }
        int read = blamingDamage(() -> readOrCheck(into, from, length));
        ended = read < 0;
        count += Math.max(read, 0);
        unpacked += Math.max(read, 0);
        requireWithinLimit(unpacked);
        position.accept(
            entry.size() > 0
                ? (long) ((double) count / entry.size() * packed.size())
                : packed.position());
        return read;
      }

      private int readOrCheck(byte[] into, int from, int length) throws IOException {
        int read = bytes.read(into, from, length);
        if (read < 0 && entry.size() >= 0 && count != entry.size()) {
          throw new EOFException();
        }
        return read;
      }

      @Override
      public void close() throws IOException {
        bytes.close();
      }
    };
  }

  @Override
  public void close() throws IOException {
    packed.close();
  }

  /**
   * Damage and a failing disk throw alike, so the archive is blamed only if its bytes can all be
   * read.
   */
  private <T> T blamingDamage(Scope.Factory<T> work) throws IOException {
    try {
      return work.make();
    } catch (RejectedException | ClosedChannelException e) {
      throw e;
    } catch (MemoryLimitException | org.tukaani.xz.MemoryLimitException e) {
      throw new RejectedException(
          "too-large",
          "the archive needs too much memory to unpack; pack it with a smaller dictionary",
          "or give Java more, as with FLATBED_OPTS=-Xmx2g");
    } catch (IOException | RuntimeException e) {
      try (InputStream raw = Files.newInputStream(file)) {
        ByteStreams.exhaust(raw);
      }
      if (String.valueOf(e.getMessage()).startsWith("Unsupported compression method")) {
        throw new RejectedException(
            "broken-archive",
            "the archive is packed by a rare method, such as PPMd; pack it with the usual"
                + " settings");
      }
      throw new RejectedException(
          "broken-archive",
          "the archive is cut short, damaged, locked by a password or not what its name says; send"
              + " it again");
    }
  }

  private void requireWithinLimit(long size) {
    if (size > limit.bytes()) {
      throw new RejectedException(
          "too-large",
          "the archive unpacks to more than " + limit,
          "raise limits.unzipped-size if that is right");
    }
  }
}
