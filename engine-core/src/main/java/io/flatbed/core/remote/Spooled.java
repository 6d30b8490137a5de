package io.flatbed.core.remote;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.state.StoredJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * One input in the {@link Spool}: a folder with a record of it and, once that has come, its
 * content.
 */
record Spooled(Path folder, Origin origin) {
  private static final String ORIGIN = "origin.json";
  private static final String CONTENT = "content";

  /** What the server did with the file once it had been read. */
  enum Fate {
    UNKNOWN,
    STAYED,
    /** It went, so this is the only copy. */
    WENT,
    /** It no longer matters: its delivery is over, but for the archive. */
    DELIVERED
  }

  /** Where it came from. */
  record Origin(Path file, FileVersion stamp, String address, Fate fate) {}

  static Optional<Spooled> in(Path folder) throws IOException {
    return StoredJson.read(folder.resolve(ORIGIN), Origin.class)
        .map(origin -> new Spooled(folder, origin));
  }

  StoredFile file() {
    return new StoredFile(origin.file(), origin.stamp());
  }

  Spooled save(Fate fate, Disk disk) throws IOException {
    Origin next = new Origin(origin.file(), origin.stamp(), origin.address(), fate);
    disk.replace(folder.resolve(ORIGIN), StoredJson.write(next));
    return new Spooled(folder, next);
  }

  /** A preview may be fetching the same file, so each has a part of its own. */
  Path newPart() throws IOException {
    return Files.createTempFile(folder, "", ".part");
  }

  Path complete(Path part, Disk disk) throws IOException {
    disk.sync(List.of(part));
    disk.renameOver(part, folder.resolve(CONTENT));
    disk.syncFolder(folder);
    return folder.resolve(CONTENT);
  }

  Optional<Path> content() {
    return Optional.of(folder.resolve(CONTENT)).filter(Files::exists);
  }

  /** A part that had all come when its process died. */
  Optional<Path> wholePart() throws IOException {
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "*.part")) {
      for (Path part : parts) {
        if (Files.size(part) == origin.stamp().size()) {
          return Optional.of(part);
        }
      }
    }
    return Optional.empty();
  }

  /** The record goes first, so that what a crash leaves is not taken for an input. */
  void delete(Disk disk) throws IOException {
    disk.delete(folder.resolve(ORIGIN));
    disk.syncFolder(folder);
    PathUtils.deleteDirectory(folder);
  }
}
