package io.flatbed.core.commit;

import io.flatbed.core.support.Disk;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Compresses an output whose name says so. The same content gives the same bytes, and so is no
 * clash.
 */
final class Packing {
  private static final int BUFFER = 64 * 1024;
  private static final byte[] GZIP_START = {0x1f, (byte) 0x8b};
  private static final byte[] ZIP_START = {'P', 'K', 3, 4};
  private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 1, 2, 0, 0);

  private Packing() {}

  /** Packs a staged file in its place, unless its sink has done so. */
  static void packAsNamed(Path staged, Path target, JournalEntry journal) throws IOException {
    String name = target.getFileName().toString();
    boolean zip = name.toLowerCase(Locale.ROOT).endsWith(".zip");
    if (!(zip || name.toLowerCase(Locale.ROOT).endsWith(".gz"))
        || startsWith(staged, zip ? ZIP_START : GZIP_START)) {
      return;
    }
    Path packed = journal.stageIn(Disk.parent(staged), target);
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(packed), BUFFER);
        OutputStream out =
            zip
                ? zipOf(name.substring(0, name.lastIndexOf('.')), file)
                : new GZIPOutputStream(file, BUFFER)) {
      Files.copy(staged, out);
    }
    journal.disk().renameOver(packed, staged);
  }

  private static OutputStream zipOf(String entryName, OutputStream file) throws IOException {
    ZipEntry entry = new ZipEntry(entryName);
    entry.setTimeLocal(NO_TIME);
    ZipOutputStream zip = new ZipOutputStream(file);
    zip.putNextEntry(entry);
    return zip;
  }

  private static boolean startsWith(Path file, byte[] start) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(start.length), start);
    }
  }
}
