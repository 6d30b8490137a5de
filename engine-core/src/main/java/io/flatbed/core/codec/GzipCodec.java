package io.flatbed.core.codec;

import io.flatbed.api.store.Codec;
import io.flatbed.core.ledger.Entries;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Gzip. The same content gives the same bytes, and so is no clash. */
final class GzipCodec implements Codec.Encoding {
  private static final int BUFFER = 64 * 1024;

  @Override
  public List<String> endings() {
    return List.of(".gz");
  }

  @Override
  public Entries decode(SeekableByteChannel packed) throws IOException {
    return ListedEntries.one(
        () -> new GzipMembers(new BufferedInputStream(Channels.newInputStream(packed), BUFFER)));
  }

  @Override
  public boolean joins() {
    return true;
  }

  @Override
  public byte[] signature() {
    return new byte[] {0x1f, (byte) 0x8b};
  }

  @Override
  public OutputStream encode(OutputStream packed, String name) throws IOException {
    return new GZIPOutputStream(packed, BUFFER);
  }
}
