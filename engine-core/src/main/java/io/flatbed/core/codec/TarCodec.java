package io.flatbed.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import io.flatbed.api.store.Codec;
import io.flatbed.core.ledger.Entries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A compressed tar. It has no index, so even listing it unpacks it all. */
record TarCodec(Codec compression, List<String> endings) implements Codec {
  @Override
  public Entries decode(SeekableByteChannel packed) throws IOException {
    InputStream unpacked = requireNonNull(compression.decode(packed).next()).content().make();
    TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name());
    return () -> {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (!entry.isDirectory()) {
          return new Entry(
              entry.getName(), entry.getRealSize(), () -> CloseShieldInputStream.wrap(tar));
        }
      }
      // The checksum of the compression comes last.
      try (unpacked) {
        ByteStreams.exhaust(unpacked);
      }
      return null;
    };
  }
}
