package io.flatbed.core.codec;

import io.flatbed.api.store.Codec;
import io.flatbed.core.ledger.Entries;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Bzip2, of any number of streams. */
final class Bzip2Codec implements Codec {

  @Override
  public List<String> endings() {
    return List.of(".bz2");
  }

  @Override
  public Entries decode(SeekableByteChannel packed) throws IOException {
    return ListedEntries.one(
        () ->
            new BZip2CompressorInputStream(
                new BufferedInputStream(Channels.newInputStream(packed)), true));
  }
}
