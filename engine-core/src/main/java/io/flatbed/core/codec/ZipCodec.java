package io.flatbed.core.codec;

import io.flatbed.api.store.Codec;
import io.flatbed.core.ledger.Entries;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** Zip. The same content gives the same bytes, and so is no clash. */
final class ZipCodec implements Codec.Encoding {
  private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 1, 2, 0, 0);

  @Override
  public List<String> endings() {
    return List.of(".zip");
  }

  @Override
  public Entries decode(SeekableByteChannel packed) throws IOException {
    ZipFile zip = ZipFile.builder().setSeekableByteChannel(packed).get();
    return new ListedEntries(
        Collections.list(zip.getEntries()).stream()
            .filter(entry -> !entry.isDirectory())
            .map(entry -> new Entry(entry.getName(), entry.getSize(), () -> checked(zip, entry))));
  }

  @Override
  public byte[] signature() {
    return new byte[] {'P', 'K', 3, 4};
  }

  @Override
  public OutputStream encode(OutputStream packed, String name) throws IOException {
    ZipEntry entry = new ZipEntry(name.substring(0, name.lastIndexOf('.')));
    entry.setTimeLocal(NO_TIME);
    ZipOutputStream zip = new ZipOutputStream(packed);
    zip.putNextEntry(entry);
    return zip;
  }

  private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    return new ProxyInputStream(bytes) {
      @Override
      protected void afterRead(int count) throws ZipException {
        if (count < 0 && bytes.getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("the checksum differs");
        }
      }
    };
  }
}
