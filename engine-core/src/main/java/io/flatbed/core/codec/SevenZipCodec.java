package io.flatbed.core.codec;

import com.google.common.collect.ImmutableList;
import io.flatbed.api.store.Codec;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;

/** A 7z of one file. */
final class SevenZipCodec implements Codec {
  /** Two readings run at once, and a .7z says itself how much memory each takes. */
  private static final int MOST_KIB = (int) (Runtime.getRuntime().maxMemory() / 3 / 1024);

  @Override
  public List<String> endings() {
    return List.of(".7z");
  }

  @Override
  public Decoded decode(SeekableByteChannel packed) throws IOException {
    SevenZFile archive =
        SevenZFile.builder()
            .setSeekableByteChannel(packed)
            .setDefaultName("content")
            .setUseDefaultNameForUnnamedEntries(true)
            .setMaxMemoryLimitKiB(MOST_KIB)
            .get();
    SevenZArchiveEntry entry = ArchiveEntries.onlyFile(ImmutableList.copyOf(archive.getEntries()));
    return new Decoded(archive.getInputStream(entry), entry.getSize());
  }
}
