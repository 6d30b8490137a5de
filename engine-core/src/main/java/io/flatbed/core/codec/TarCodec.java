package io.flatbed.core.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteStreams;
import io.flatbed.api.store.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A compressed tar of one file. It has no index, so a second file shows only after the first. */
record TarCodec(Codec compression, List<String> endings) implements Codec {
  @Override
  public Decoded decode(SeekableByteChannel packed) throws IOException {
    InputStream unpacked = compression.decode(packed).bytes();
    TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, ISO_8859_1.name());
    TarArchiveEntry entry = nextFile(tar);
    if (entry == null) {
      throw ArchiveEntries.notOneFile("no file");
    }
    return new Decoded(
        new ProxyInputStream(tar) {
          @Override
          protected void afterRead(int count) throws IOException {
            if (count < 0) {
              if (nextFile(tar) != null) {
                throw ArchiveEntries.notOneFile("several files");
              }
              // The checksum of the compression comes last.
              ByteStreams.exhaust(unpacked);
            }
          }
        },
        entry.getRealSize());
  }

  private static @Nullable TarArchiveEntry nextFile(TarArchiveInputStream tar) throws IOException {
    TarArchiveEntry entry;
    do {
      entry = tar.getNextEntry();
    } while (entry != null && !ArchiveEntries.isFile(entry));
    return entry;
  }
}
