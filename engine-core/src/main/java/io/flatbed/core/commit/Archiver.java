package io.flatbed.core.commit;

import io.flatbed.core.support.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Moves the very file that was read, and never another that has since taken its name. */
final class Archiver {
  private final Task.PutAway task;
  private final Path file;
  private final Path held;
  private final String hiddenPrefix;
  private final Milestones milestones;

  Archiver(Task.PutAway task, String hiddenPrefix, Milestones milestones) {
    this.task = task;
    this.file = Path.of(task.file());
    this.held = file.resolveSibling(hiddenPrefix + "input");
    this.hiddenPrefix = hiddenPrefix;
    this.milestones = milestones;
  }

  /** Gives where the file now is, unless it was replaced or removed before it could be moved. */
  Optional<Path> putAway() throws IOException {
    Path target = Path.of(task.target());
    Disk.folder(Disk.parent(target));
    if (task.copy()) {
      return task.stamp().stillFits(file)
          ? Optional.of(isAt(target, file) ? target : copy(file, Disk.freeName(target)))
          : Optional.empty();
    }
    // Under a hidden name the file is ours alone: no sender can replace it between check and move.
    if (Files.notExists(held) && task.stamp().stillFits(file)) {
      if (task.marker() != null) {
        Path marker = Path.of(task.marker());
        moveIfThere(marker, Disk.freeName(target.resolveSibling(marker.getFileName())));
      }
      moveIfThere(file, held, StandardCopyOption.ATOMIC_MOVE);
      milestones.reached("took hold of the input");
    }
    if (Files.notExists(held)) {
      return Optional.of(target).filter(Files::exists);
    }
    if (!task.stamp().stillFits(held)) {
      Files.move(held, Disk.freeName(file));
      return Optional.empty();
    }
    Path archived = isAt(target, held) ? target : move(Disk.freeName(target));
    Disk.syncFolder(Disk.parent(archived));
    Files.deleteIfExists(held);
    Disk.syncFolder(Disk.parent(file));
    return Optional.of(archived);
  }

  /** Another host that shares the inbox may put a file away at any moment. */
  private static void moveIfThere(Path from, Path to, CopyOption... options) throws IOException {
    try {
      Files.move(from, to, options);
    } catch (NoSuchFileException e) {
      if (Files.exists(from)) {
        throw e;
      }
    }
  }

  private Path move(Path target) throws IOException {
    try {
      return Files.move(held, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      return copy(held, target);
    }
  }

  private Path copy(Path input, Path target) throws IOException {
    Path copy = target.resolveSibling(hiddenPrefix + "copy");
    try {
      try (OutputStream out = Files.newOutputStream(copy)) {
        Files.copy(input, out);
      }
      Disk.sync(copy);
      milestones.reached("copied the input");
      if (!task.stamp().stillFits(input)) {
        throw new IOException(input + " changed while it was copied");
      }
      Files.move(copy, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(copy);
    }
    Disk.syncFolder(Disk.parent(target));
    milestones.reached("named the copy");
    return target;
  }

  /** Whether an earlier attempt got as far as naming its copy. */
  private static boolean isAt(Path target, Path input) throws IOException {
    return Files.exists(target) && Files.mismatch(input, target) < 0;
  }
}
