package io.flatbed.core.commit;

import io.flatbed.core.pipeline.Workspace;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The deliveries of a pipeline that have begun and not ended: a file each. */
public final class Journal {
  private final Path folder;

  @Inject
  Journal(Workspace workspace) {
    folder = workspace.state("journal");
  }

  /** An entry that is written when it first has something to say. */
  public JournalEntry entry(String id) {
    return new JournalEntry(folder, id);
  }

  /** What earlier processes left, oldest first. */
  List<JournalEntry> unfinished() throws IOException {
    List<JournalEntry> entries = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(folder, "*" + JournalEntry.SUFFIX)) {
        for (Path file : files) {
          entries.add(
              JournalEntry.read(
                  folder, file.getFileName().toString().replace(JournalEntry.SUFFIX, "")));
        }
      }
    }
    entries.sort(Comparator.comparing(JournalEntry::id));
    return entries;
  }
}
