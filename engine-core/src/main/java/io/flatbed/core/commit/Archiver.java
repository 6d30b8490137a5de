package io.flatbed.core.commit;

import io.flatbed.core.pipeline.ConfiguredStep;
import io.flatbed.core.support.Disk;
import io.flatbed.core.support.FileNames;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Moves the very file that was read, and never another that has since taken its name. */
final class Archiver {
  private final Task.ArchiveInput task;
  private final Path file;
  private final Path target;
  private final Path held;
  private final String hiddenPrefix;
  private final Disk disk;
  private final CrashPoints crashPoints;

  Archiver(Task.ArchiveInput task, JournalEntry journal, CrashPoints crashPoints) {
    this.task = task;
    this.crashPoints = crashPoints;
    hiddenPrefix = journal.hiddenPrefix();
    disk = journal.disk();
    file = FileNames.restore(task.file());
    target = FileNames.restore(task.target());
    held = file.resolveSibling(hiddenPrefix + "input");
  }

  /** Gives where the file now is, unless it was replaced or removed before it could be moved. */
  Optional<Path> archive() throws IOException {
    disk.folder(Disk.parent(target));
    if (task.copy()) {
      return task.stamp().stillFits(file)
          ? Optional.of(isAtTarget(file) ? target : copy(file))
          : Optional.empty();
    }
    // Once the file is at its target, one with its name, size and time is a new arrival.
    if (!isHeld() && !task.stamp().stillFits(target) && task.stamp().stillFits(file)) {
      takeHold();
    }
    if (!isHeld()) {
      return Optional.of(target).filter(Files::exists);
    }
    if (!task.stamp().stillFits(held)) {
      disk.renameOver(held, FileNames.free(file));
      return Optional.empty();
    }
    Path archived = isAtTarget(held) ? target : move();
    disk.syncFolder(Disk.parent(archived));
    disk.delete(held);
    disk.syncFolder(Disk.parent(file));
    return Optional.of(archived);
  }

  private boolean isHeld() {
    return !Files.notExists(held, LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Under a hidden name the file is ours alone: no sender can replace it between check and move.
   */
  private void takeHold() throws IOException {
    String marker = task.marker();
    if (marker != null) {
      Path from = FileNames.restore(marker);
      unlessGone(
          from, () -> Files.move(from, FileNames.free(target.resolveSibling(from.getFileName()))));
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

  private Path move() throws IOException {
    try {
      // A link would dangle in the archive, or show whatever comes to stand behind it.
      return Files.isSymbolicLink(held) ? copy(held) : disk.renameCounting(held, target);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      return copy(held);
    }
  }

  private Path copy(Path input) throws IOException {
    Path copy = target.resolveSibling(hiddenPrefix + "copy");
    Path archived;
    try {
      disk.delete(copy);
      disk.copy(input, copy);
      crashPoints.reached("copied the input");
      if (!task.stamp().stillFits(input)) {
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
      disk.delete(target.resolveSibling(hiddenPrefix + "copy"));
    }
    return there;
  }
}
