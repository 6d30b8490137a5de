package io.flatbed.core.codec;

import com.google.common.collect.Streams;
import io.flatbed.api.store.Codec;
import io.flatbed.core.ledger.Entries;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;

/** 7z. */
final class SevenZipCodec implements Codec {
  /** Two readings run at once, and a .7z says itself how much memory each takes. */
  private static final int MOST_KIB = (int) (Runtime.getRuntime().maxMemory() / 3 / 1024);

  @Override
  public List<String> endings() {
    return List.of(".7z");
  }

  @Override
  public Entries decode(SeekableByteChannel packed) throws IOException {
    SevenZFile archive =
        SevenZFile.builder()
            .setSeekableByteChannel(packed)
            .setDefaultName("content")
            .setUseDefaultNameForUnnamedEntries(true)
            .setMaxMemoryLimitKiB(MOST_KIB)
            .get();
    return new ListedEntries(
        Streams.stream(archive.getEntries())
            .filter(entry -> !entry.isDirectory())
            .map(
                entry ->
                    new Entry(
                        entry.getName(), entry.getSize(), () -> archive.getInputStream(entry))));
  }
}
