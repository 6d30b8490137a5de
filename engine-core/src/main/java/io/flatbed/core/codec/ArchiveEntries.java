package io.flatbed.core.codec;

import io.flatbed.api.problem.RejectedException;
import io.flatbed.core.disk.JunkFiles;
import java.util.List;
import org.apache.commons.compress.archivers.ArchiveEntry;

/** Finds the one file among an archive's entries. */
final class ArchiveEntries {
  private ArchiveEntries() {}

  static <T extends ArchiveEntry> T onlyFile(List<T> entries) {
    List<T> files = entries.stream().filter(ArchiveEntries::isFile).toList();
    if (files.size() != 1) {
      throw notOneFile(files.size() + " files");
    }
    return files.get(0);
  }

  static boolean isFile(ArchiveEntry entry) {
    return !entry.isDirectory() && !JunkFiles.isEntry(entry.getName());
  }

  static RejectedException notOneFile(String held) {
    return new RejectedException(
        "zip-entries", "the archive holds " + held + "; send one file in each");
  }
}
