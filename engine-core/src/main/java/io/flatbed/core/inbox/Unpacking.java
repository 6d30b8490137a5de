package io.flatbed.core.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flatbed.api.option.ByteSize;
import io.flatbed.api.problem.RejectedException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/** Opens archives so that one that is cut, damaged or too large rejects its delivery. */
final class Unpacking {
  private static final int BUFFER = 64 * 1024;

  private Unpacking() {}

  static InputStream gzip(InputStream packed, ByteSize limit) throws IOException {
    try {
      return new Unpacked(new GZIPInputStream(packed, BUFFER), limit, count -> {});
    } catch (ZipException | EOFException e) {
      packed.close();
      throw damaged();
    }
  }

  static InputStream zip(Path file, ByteSize limit, LongConsumer position) throws IOException {
    SeekableByteChannel packed = Files.newByteChannel(file);
    ZipFile archive;
    try {
      // The entries' names do not matter here, and Windows does not write them in UTF-8.
      archive = ZipFile.builder().setSeekableByteChannel(packed).setCharset(ISO_8859_1).get();
    } catch (IOException e) {
      packed.close();
      throw damaged();
    }
    try {
      ZipArchiveEntry entry = onlyEntry(archive);
      if (!archive.canReadEntryData(entry)) {
        throw damaged();
      }
      if (entry.getSize() > limit.bytes()) {
        throw tooLarge(limit);
      }
      double ratio = entry.getCompressedSize() / (double) Math.max(1, entry.getSize());
      CheckedInputStream checked =
          new CheckedInputStream(archive.getInputStream(entry), new CRC32());
      return new Unpacked(checked, limit, count -> position.accept((long) (count * ratio))) {
        @Override
        protected void afterRead(int read) {
          super.afterRead(read);
          if (read < 0 && checked.getChecksum().getValue() != entry.getCrc()) {
            throw damaged();
          }
        }

        @Override
        public void close() throws IOException {
          archive.close();
        }
      };
    } catch (IOException | RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  private static ZipArchiveEntry onlyEntry(ZipFile archive) {
    List<ZipArchiveEntry> files =
        Collections.list(archive.getEntries()).stream()
            .filter(
                entry ->
                    !entry.isDirectory()
                        && !entry.getName().matches("(?s)__MACOSX/.*|(.*/)?\\.[^/]*"))
            .toList();
    if (files.size() != 1) {
      throw new RejectedException(
          "zip-entries", "the zip holds " + files.size() + " files; send one file in each zip");
    }
    return files.get(0);
  }

  private static RejectedException damaged() {
    return new RejectedException(
        "broken-archive",
        "the archive is cut short, damaged or locked by a password; send it again");
  }

  private static RejectedException tooLarge(ByteSize limit) {
    return new RejectedException(
        "too-large",
        "the archive unpacks to more than "
            + limit
            + "; raise limits.unzipped-size if that is right");
  }

  private static class Unpacked extends ProxyInputStream {
    private final ByteSize limit;
    private final LongConsumer progress;
    private long count;

    Unpacked(InputStream content, ByteSize limit, LongConsumer progress) {
      super(content);
      this.limit = limit;
      this.progress = progress;
    }

    @Override
    protected void afterRead(int read) {
      count += Math.max(read, 0);
      progress.accept(count);
      if (count > limit.bytes()) {
        throw tooLarge(limit);
      }
    }

    @Override
    protected void handleIOException(IOException error) throws IOException {
      if (error instanceof ZipException || error instanceof EOFException) {
        throw damaged();
      }
      throw error;
    }
  }
}
