package io.flatbed.core.input;

import com.google.common.io.ByteStreams;
import io.flatbed.api.Scope;
import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.store.Codec;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.apache.commons.compress.MemoryLimitException;

/** An archive's content. One that is cut, damaged or too large rejects its delivery. */
final class DecodedStream extends InputStream {
  private final Path file;
  private final SeekableByteChannel packed;
  private final ByteSize limit;
  private final LongConsumer position;
  private final Codec.Decoded content;
  private long count;
  private boolean ended;

  private DecodedStream(
      Codec codec, Path file, SeekableByteChannel packed, ByteSize limit, LongConsumer position)
      throws IOException {
    this.file = file;
    this.packed = packed;
    this.limit = limit;
    this.position = position;
    content = blamingDamage(() -> codec.decode(packed));
    requireWithinLimit(content.size());
  }

  /** Opens an archive, and tells as it goes how far into the file it has come. */
  static InputStream open(Codec codec, Path file, ByteSize limit, LongConsumer position)
      throws IOException {
    SeekableByteChannel packed = Files.newByteChannel(file);
    try {
      return new DecodedStream(codec, file, packed, limit, position);
    } catch (IOException | RuntimeException e) {
      packed.close();
      throw e;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    if (length == 0 || ended) {
      return length == 0 ? 0 : -1;
    }
    int read = blamingDamage(() -> readOrCheck(bytes, from, length));
    ended = read < 0;
    count += Math.max(read, 0);
    requireWithinLimit(count);
    position.accept(
        content.size() > 0
            ? (long) ((double) count / content.size() * packed.size())
            : packed.position());
    return read;
  }

  private int readOrCheck(byte[] bytes, int from, int length) throws IOException {
    int read = content.bytes().read(bytes, from, length);
    if (read < 0 && content.size() >= 0 && count != content.size()) {
      throw new EOFException();
    }
    return read;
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

  @Override
  public void close() throws IOException {
    try (packed) {
      content.bytes().close();
    }
  }
}
