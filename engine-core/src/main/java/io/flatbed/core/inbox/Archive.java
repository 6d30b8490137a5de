package io.flatbed.core.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteStreams;
import io.flatbed.api.problem.RejectedException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The kinds of archive, each known by the end of a file's name. The first that fits is meant. */
enum Archive {
  TAR_GZ(".tar.gz", ".tgz"),
  TAR_BZ2(".tar.bz2", ".tbz2"),
  GZ(".gz"),
  BZ2(".bz2"),
  ZIP(".zip"),
  SEVEN_Z(".7z");

  private static final int BUFFER = 64 * 1024;

  /** Two readings run at once, and a .7z says itself how much memory each takes. */
  private static final int MOST_KIB = (int) (Runtime.getRuntime().maxMemory() / 3 / 1024);

  /** Checks what can be checked only once the content has been read. */
  interface Ending {
    void check() throws IOException;
  }

  /**
   * The one file of an archive.
   *
   * @param size as the archive states it, or -1
   */
  record Content(InputStream bytes, long size, Ending ending) {
    Content(InputStream bytes, long size) {
      this(bytes, size, () -> {});
    }
  }

  private final ImmutableList<String> endings;

  Archive(String... endings) {
    this.endings = ImmutableList.copyOf(endings);
  }

  static Optional<Archive> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(kind -> kind.endings.stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** Closing the content and the channel frees all that it took. */
  Content open(SeekableByteChannel packed) throws IOException {
    return switch (this) {
      case TAR_GZ -> tar(GZ.open(packed).bytes());
      case TAR_BZ2 -> tar(BZ2.open(packed).bytes());
      case GZ -> new Content(new GzipMembers(buffered(packed)), -1);
      case BZ2 -> new Content(new BZip2CompressorInputStream(buffered(packed), true), -1);
      case ZIP -> zip(packed);
      case SEVEN_Z -> sevenZ(packed);
    };
  }

  private static BufferedInputStream buffered(SeekableByteChannel packed) {
    return new BufferedInputStream(Channels.newInputStream(packed), BUFFER);
  }

  private static Content zip(SeekableByteChannel packed) throws IOException {
    // The entries' names hardly matter here, and Windows does not write them in UTF-8.
    ZipFile zip = ZipFile.builder().setSeekableByteChannel(packed).setCharset(ISO_8859_1).get();
    ZipArchiveEntry entry = only(Collections.list(zip.getEntries()));
    CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    return new Content(
        bytes,
        entry.getSize(),
        () -> {
          if (bytes.getChecksum().getValue() != entry.getCrc()) {
            throw new ZipException("the checksum differs");
          }
        });
  }

  private static Content sevenZ(SeekableByteChannel packed) throws IOException {
    SevenZFile archive =
        SevenZFile.builder()
            .setSeekableByteChannel(packed)
            .setDefaultName("content")
            .setUseDefaultNameForUnnamedEntries(true)
            .setMaxMemoryLimitKiB(MOST_KIB)
            .get();
    SevenZArchiveEntry entry = only(ImmutableList.copyOf(archive.getEntries()));
    return new Content(archive.getInputStream(entry), entry.getSize());
  }

  /** A tar has no index, so a second file shows only after the first. */
  private static Content tar(InputStream unpacked) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, ISO_8859_1.name());
    TarArchiveEntry entry = nextFile(tar);
    if (entry == null) {
      throw notOneFile("no file");
    }
    return new Content(
        tar,
        entry.getRealSize(),
        () -> {
          if (nextFile(tar) != null) {
            throw notOneFile("several files");
          }
          // The checksum of the compression comes last.
          ByteStreams.exhaust(unpacked);
        });
  }

  private static @Nullable TarArchiveEntry nextFile(TarArchiveInputStream tar) throws IOException {
    TarArchiveEntry entry;
    do {
      entry = tar.getNextEntry();
    } while (entry != null && !isFile(entry));
    return entry;
  }

  private static <T extends ArchiveEntry> T only(List<T> entries) {
    List<T> files = entries.stream().filter(Archive::isFile).toList();
    if (files.size() != 1) {
      throw notOneFile(files.size() + " files");
    }
    return files.get(0);
  }

  private static boolean isFile(ArchiveEntry entry) {
    return !entry.isDirectory() && !JunkFiles.isEntry(entry.getName());
  }

  private static RejectedException notOneFile(String held) {
    return new RejectedException(
        "zip-entries", "the archive holds " + held + "; send one file in each");
  }
}
