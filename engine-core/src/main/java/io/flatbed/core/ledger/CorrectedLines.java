package io.flatbed.core.ledger;

import io.flatbed.core.commit.StagedFiles;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.state.StateFolder;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * The lines of a partial delivery that have been corrected: a file of their numbers for each
 * delivery that did so.
 */
public final class CorrectedLines {
  private final Path folder;
  private final Set<String> correctors = new HashSet<>();
  private final long[] lines;

  public CorrectedLines(StateFolder state, String delivery, TargetDatabase database)
      throws IOException {
    folder = state.resolve("corrected").resolve(FileNames.escape(delivery));
    LongStream.Builder all = LongStream.builder();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[0-9]*")) {
        for (Path file : files) {
          // Corrections that the database has lost may be sent again.
          if (database.has(file.getFileName().toString())) {
            correctors.add(file.getFileName().toString());
            Files.readAllLines(file).forEach(line -> all.add(Long.parseLong(line)));
          }
        }
      }
    }
    lines = all.build().sorted().toArray();
  }

  public boolean contains(long line) {
    return Arrays.binarySearch(lines, line) >= 0;
  }

  /** The deliveries that corrected them. */
  public Set<String> correctors() {
    return correctors;
  }

  /** Opens the file of a further delivery, which appears if that commits. */
  public Writer stage(String corrector, StagedFiles files) throws IOException {
    return Files.newBufferedWriter(files.stageState(Disk.privateFolder(folder).resolve(corrector)));
  }
}
