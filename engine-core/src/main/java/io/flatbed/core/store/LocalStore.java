package io.flatbed.core.store;

import io.flatbed.api.Scope;
import io.flatbed.api.store.StagedFile;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.LocalFiles;
import io.flatbed.core.support.CrashPoints;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The local disk, and whatever is mounted on it. An output is written beside its target, and
 * renamed.
 */
public final class LocalStore implements InputStore {
  private final Disk disk;
  private final CrashPoints crashPoints;
  private final LocalPublisher publisher;

  public LocalStore(Disk disk, CrashPoints crashPoints) {
    this.disk = disk;
    this.crashPoints = crashPoints;
    publisher = new LocalPublisher(disk, crashPoints);
  }

  @Override
  public List<StoredFile> list(Path folder, int depth, Predicate<Path> wanted) throws IOException {
    return LocalFiles.list(folder, depth, wanted);
  }

  @Override
  public Optional<StoredFile> find(Path file) throws IOException {
    return LocalFiles.find(file);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public boolean isFolder(Path path) {
    return Files.isDirectory(path);
  }

  @Override
  public Path freeName(Path wanted) {
    return FileNames.free(wanted);
  }

  @Override
  public Path fetch(StoredFile file, Scope.Factory<Path> scratch) {
    return file.path();
  }

  @Override
  public Path take(StoredFile file) {
    return file.path();
  }

  @Override
  public void release(StoredFile file, boolean isPrecious) {}

  @Override
  public Optional<Path> taken(StoredFile file) throws IOException {
    return holds(file) ? Optional.of(file.path()) : Optional.empty();
  }

  @Override
  public void withdraw(StoredFile file, String token) throws IOException {
    new LocalArchiver(file, file.path(), token, disk, crashPoints).withdraw();
  }

  /** Folders are made only at the commit, so that a rejected delivery leaves none. */
  @Override
  public Path stagingFolder(Path target) throws IOException {
    Path folder = Disk.parent(target);
    while (!Files.isDirectory(folder) && folder.getParent() != null) {
      if (Files.exists(folder)) {
        throw new NotDirectoryException(folder.toString());
      }
      folder = Disk.parent(folder);
    }
    return folder;
  }

  @Override
  public Path create(Path hidden) throws IOException {
    return Files.createFile(hidden);
  }

  @Override
  public List<StagedFile> seal(List<StagedFile> files) throws IOException {
    return publisher.seal(files);
  }

  @Override
  public List<Path> publish(List<StagedFile> files, List<Path> obsolete, boolean resumed)
      throws IOException {
    return publisher.publish(files, obsolete, resumed);
  }

  @Override
  public void remove(Path file) throws IOException {
    disk.delete(file);
  }

  /** An input that was taken hold of has the token too, and another ending. */
  @Override
  public void discard(Path folder, String token) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> begun = Files.newDirectoryStream(folder, token + "*.tmp")) {
        for (Path file : begun) {
          disk.delete(file);
        }
      }
    }
  }

  @Override
  public Optional<Path> move(
      StoredFile file, Path target, @Nullable Path marker, String token, boolean resumed)
      throws IOException {
    return new LocalArchiver(file, target, token, disk, crashPoints).move(marker, resumed);
  }

  @Override
  public Optional<Path> copy(StoredFile file, Path target, String token) throws IOException {
    return new LocalArchiver(file, target, token, disk, crashPoints).copy();
  }
}
