package io.flatbed.core.store;

import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.FileNames;
import io.flatbed.core.disk.LocalFiles;
import io.flatbed.core.step.ConfiguredStep;
import io.flatbed.core.support.CrashPoints;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves the very file that was read, and never another that has since taken its name. */
final class LocalArchiver {
  private final FileVersion version;
  private final Path file;
  private final Path target;
  private final Path held;
  private final String token;
  private final Disk disk;
  private final CrashPoints crashPoints;

  LocalArchiver(StoredFile read, Path target, String token, Disk disk, CrashPoints crashPoints) {
    this.target = target;
    this.token = token;
    this.disk = disk;
    this.crashPoints = crashPoints;
    file = read.path();
    version = read.version();
    held = file.resolveSibling(token + "input");
  }

  Optional<Path> copy() throws IOException {
    disk.folder(Disk.parent(target));
    return isAsRead(file)
        ? Optional.of(isAtTarget(file) ? target : copyToTarget(file))
        : Optional.empty();
  }

  Optional<Path> move(@Nullable Path marker, boolean resumed) throws IOException {
    disk.folder(Disk.parent(target));
    // Once the file is at its target, one with its name, size and time is a new arrival.
    if (!isHeld() && !(resumed && isAsRead(target)) && isAsRead(file)) {
      takeHold(marker);
    }
    if (!isHeld()) {
      return Optional.of(target).filter(Files::exists);
    }
    if (!isAsRead(held)) {
      disk.renameOver(held, FileNames.free(file));
      return Optional.empty();
    }
    Path archived = resumed && isAtTarget(held) ? target : moveHeld();
    disk.syncFolder(Disk.parent(archived));
    disk.delete(held);
    disk.syncFolder(Disk.parent(file));
    return Optional.of(archived);
  }

  /** Deletes the file, of which another store has a copy. */
  void withdraw() throws IOException {
    if (!isHeld() && isAsRead(file)) {
      takeHold(null);
    }
    if (isHeld() && !isAsRead(held)) {
      disk.renameOver(held, FileNames.free(file));
    }
    disk.delete(held);
    disk.syncFolder(Disk.parent(file));
  }

  private boolean isAsRead(Path path) throws IOException {
    return LocalFiles.find(path).filter(found -> found.version().equals(version)).isPresent();
  }

  private boolean isHeld() {
    return !Files.notExists(held, LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Under a hidden name the file is ours alone: no sender can replace it between check and move.
   */
  private void takeHold(@Nullable Path marker) throws IOException {
    if (marker != null) {
      unlessGone(
          marker,
          () -> Files.move(marker, FileNames.free(target.resolveSibling(marker.getFileName()))));
    }
    unlessGone(file, () -> disk.renameOver(file, held));
    crashPoints.reached("took hold of the input");
  }

  /** Another host that shares the inbox may put a file away at any moment. */
  private static void unlessGone(Path from, ConfiguredStep.Action move) throws IOException {
    try {
      move.run();
    } catch (NoSuchFileException e) {
      if (Files.exists(from)) {
        throw e;
      }
    }
  }

  private Path moveHeld() throws IOException {
    try {
      // A link would dangle in the archive, or show whatever comes to stand behind it.
      return Files.isSymbolicLink(held) ? copyToTarget(held) : disk.renameCounting(held, target);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      return copyToTarget(held);
    }
  }

  private Path copyToTarget(Path input) throws IOException {
    Path copy = target.resolveSibling(token + "copy");
    Path archived;
    try {
      disk.delete(copy);
      disk.copy(input, copy);
      crashPoints.reached("copied the input");
      if (!isAsRead(input)) {
        throw new IOException(input + " changed while it was copied");
      }
      archived = disk.renameCounting(copy, target);
    } finally {
      disk.delete(copy);
    }
    disk.syncFolder(Disk.parent(archived));
    crashPoints.reached("named the copy");
    return archived;
  }

  /** Whether an earlier attempt got as far as naming the file or its copy. */
  private boolean isAtTarget(Path input) throws IOException {
    boolean there = Files.exists(target) && Files.mismatch(input, target) < 0;
    if (there) {
      disk.delete(target.resolveSibling(token + "copy"));
    }
    return there;
  }
}
