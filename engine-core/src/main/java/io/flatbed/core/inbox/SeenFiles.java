package io.flatbed.core.inbox;

import io.flatbed.core.pipeline.Pipeline;
import io.flatbed.core.support.Digests;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.FileNames;
import io.flatbed.core.support.StoredJson;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Remembers the files that stay in the inbox, one small record each. */
@Singleton
public final class SeenFiles {
  private static final String LATEST_LOAD = "latest-load.json";

  private record LatestLoad(String delivery) {}

  private final Path folder;
  private final Path root;
  private final Disk disk;

  @Inject
  SeenFiles(Pipeline pipeline, Disk disk) {
    this.disk = disk;
    this.folder = pipeline.workspace().state("seen");
    this.root = pipeline.workspace().folder();
  }

  /** What became of this very state of the file, if it was delivered before. */
  public Optional<Sighting> find(Arrival arrival) throws IOException {
    return read(recordOf(arrival.path()), Sighting.class)
        .filter(seen -> seen.stamp().equals(arrival.stamp()));
  }

  public void remember(Sighting sighting) throws IOException {
    disk.replace(recordOf(FileNames.restore(sighting.file())), StoredJson.write(sighting));
  }

  public void forget(Path file) throws IOException {
    disk.delete(recordOf(file));
  }

  /** Notes that a delivery loaded, unless a later one already has. */
  public void noteLoad(String delivery) throws IOException {
    if (!hasLoadAfter(delivery)) {
      disk.replace(folder.resolve(LATEST_LOAD), StoredJson.write(new LatestLoad(delivery)));
    }
  }

  /** Whether a delivery that began after this one has loaded. */
  public boolean hasLoadAfter(String delivery) throws IOException {
    return read(folder.resolve(LATEST_LOAD), LatestLoad.class)
        .filter(latest -> latest.delivery().compareTo(delivery) > 0)
        .isPresent();
  }

  /** Files inside the pipeline's folder are still known after that folder is moved. */
  private Path recordOf(Path file) {
    Path key = file.startsWith(root) ? root.relativize(file) : file;
    return folder.resolve(
        Digests.of(FileNames.isGarbled(key) ? FileNames.store(file) : key.toString()) + ".json");
  }

  private static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
    return Files.exists(file)
        ? Optional.of(StoredJson.read(Files.readString(file), type, file))
        : Optional.empty();
  }
}
