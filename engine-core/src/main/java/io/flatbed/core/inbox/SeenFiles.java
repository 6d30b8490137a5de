package io.flatbed.core.inbox;

import static java.util.stream.Collectors.toSet;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.Store;
import io.flatbed.core.config.Pipeline;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.state.StoredJson;
import io.flatbed.core.support.Digests;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Remembers the files that stay in the inbox, one small record each. */
@Singleton
public final class SeenFiles {
  private static final String LATEST_LOAD = "latest-load";

  private record LatestLoad(String delivery) {}

  private final Path folder;
  private final Path root;
  private final Disk disk;

  @Inject
  SeenFiles(Pipeline pipeline, Disk disk) {
    this(pipeline.workspace().state().resolve("seen"), pipeline.workspace().folder(), disk);
  }

  private SeenFiles(Path folder, Path root, Disk disk) {
    this.folder = folder;
    this.root = root;
    this.disk = disk;
  }

  /** The files that another pipeline of the same folder has seen. */
  SeenFiles ofState(Path state) {
    return new SeenFiles(state.resolve(folder.getFileName()), root, disk);
  }

  /** What became of this very state of the file, if it was delivered before. */
  public Optional<SeenFile> find(InboxFile inboxFile) throws IOException {
    return StoredJson.read(recordOf(inboxFile.path()), SeenFile.class)
        .filter(seen -> seen.version().equals(inboxFile.version()));
  }

  public void remember(SeenFile seenFile) throws IOException {
    disk.replace(recordOf(seenFile.file()), StoredJson.write(seenFile));
  }

  public void forget(Path file) throws IOException {
    disk.delete(recordOf(file));
  }

  /** Notes that a sender's delivery loaded, unless a later one already has. */
  public void noteLoad(String delivery, String sender) throws IOException {
    if (loadAfter(delivery, sender).isEmpty()) {
      disk.replace(latestLoadOf(sender), StoredJson.write(new LatestLoad(delivery)));
    }
  }

  /** A sender's latest delivery to load, if it began after this one. */
  public Optional<String> loadAfter(String delivery, String sender) throws IOException {
    return StoredJson.read(latestLoadOf(sender), LatestLoad.class)
        .map(LatestLoad::delivery)
        .filter(latest -> latest.compareTo(delivery) > 0);
  }

  private Path latestLoadOf(String sender) {
    return folder.resolve(
        LATEST_LOAD + (sender.isEmpty() ? "" : "-" + Digests.of(sender)) + ".json");
  }

  /** Forgets the files that are gone. Those that were just listed need no look. */
  public void prune(List<InboxFile> listed, Store store) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    Set<Path> needed =
        listed.stream().map(inboxFile -> recordOf(inboxFile.path())).collect(toSet());
    try (DirectoryStream<Path> records = Files.newDirectoryStream(folder, "*.json")) {
      for (Path record : records) {
        if (!needed.contains(record)
            && !record.getFileName().toString().startsWith(LATEST_LOAD)
            && isOfAFileThatIsGone(record, store)) {
          disk.delete(record);
        }
      }
    }
  }

  /**
   * Deleting a file changes its folder. The empty mount point of a share that is away has not
   * changed.
   */
  private boolean isOfAFileThatIsGone(Path record, Store store) throws IOException {
    Path file;
    try {
      file = StoredJson.read(record, SeenFile.class).orElseThrow().file();
      if (file instanceof RemotePath) {
        return store.find(file).isEmpty() && store.isFolder(Disk.parent(file));
      }
    } catch (FailedException | PipelineException | FileSystemException cannotTell) {
      return false;
    }
    Path above = Disk.parent(file);
    while (Files.notExists(above) && above.getParent() != null) {
      above = above.getParent();
    }
    return Files.notExists(file)
        && recordOf(file).equals(record)
        && Files.getLastModifiedTime(above).compareTo(Files.getLastModifiedTime(record)) >= 0;
  }

  /** Files inside the pipeline's folder are still known after that folder is moved. */
  private Path recordOf(Path file) {
    Path key = file.startsWith(root) ? root.relativize(file) : file;
    return folder.resolve(
        Digests.of(FileNames.isGarbled(key) ? FileNames.store(file) : key.toString()) + ".json");
  }
}
