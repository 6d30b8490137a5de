package io.flatbed.core.commit;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.FailedException;
import io.flatbed.core.support.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives staged files their names. */
final class Publisher {
  private final Disk disk;
  private final CrashPoints crashPoints;

  Publisher(Disk disk, CrashPoints crashPoints) {
    this.disk = disk;
    this.crashPoints = crashPoints;
  }

  /** Fails if the file could not have its name without losing another. */
  static void refuseClash(Task.Rename rename) throws IOException {
    Path target = Path.of(rename.target());
    if (rename.ifTaken() == Task.IfTaken.COUNT) {
      return;
    }
    if (Files.isDirectory(target)) {
      throw new FailedException(target + " is a folder; give the sink a file's path");
    }
    if (rename.ifTaken() == Task.IfTaken.FAIL
        && Files.exists(target, LinkOption.NOFOLLOW_LINKS)
        && !(Files.exists(target) && Files.mismatch(target, Path.of(rename.staged())) < 0)) {
      throw new FailedException(
          target
              + " exists with other content; move it away, put ${file.stem} or ${time:...} in the"
              + " path, or set overwrite: true");
    }
  }

  /** A file's number and, after a space, when it last gained or lost a name. */
  static @Nullable String inode(Path file) throws IOException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return null;
    }
    Map<String, Object> inode = Files.readAttributes(file, "unix:ino,ctime");
    return inode.get("ino")
        + " "
        + requireNonNull((FileTime) inode.get("ctime")).to(TimeUnit.NANOSECONDS);
  }

  /**
   * Renames what is still staged, and gives the files' names.
   *
   * @param resumed whether an earlier process may have been at it
   */
  List<Path> publish(Task.Publish task, boolean resumed) throws IOException {
    List<Path> published = new ArrayList<>();
    Set<Path> folders = new HashSet<>();
    for (Task.Rename rename : task.files()) {
      Path staged = Path.of(rename.staged());
      Path target = Path.of(rename.target());
      if (!Files.notExists(staged)) {
        if (resumed) {
          refuseIfCollected(rename);
        }
        disk.folder(Disk.parent(target));
        target = rename(rename, staged, target);
        crashPoints.reached("renamed a file");
      } else if (!Files.isDirectory(Disk.parent(staged))) {
        // An unmounted share must not pass for a rename that was done.
        throw new NoSuchFileException(Disk.parent(staged).toString());
      }
      published.add(target);
      folders.add(Disk.parent(target));
    }
    for (String obsolete : task.obsolete()) {
      disk.delete(Path.of(obsolete));
    }
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        disk.syncFolder(folder);
      }
    }
    return published;
  }

  private Path rename(Task.Rename rename, Path staged, Path target) throws IOException {
    if (rename.ifTaken() == Task.IfTaken.COUNT) {
      return disk.renameCounting(staged, target);
    }
    if (rename.ifTaken() == Task.IfTaken.REPLACE) {
      disk.renameOver(staged, target);
    } else if (!disk.renameIfFree(staged, target)) {
      refuseClash(rename);
      disk.renameOver(staged, target);
    }
    return target;
  }

  /**
   * For an instant a file has both names. After a crash just then, its receiver may have taken it.
   */
  private static void refuseIfCollected(Task.Rename rename) throws IOException {
    String then = rename.sealed();
    String now = inode(Path.of(rename.staged()));
    if (then != null
        && now != null
        && !now.equals(then)
        && now.startsWith(then.substring(0, then.indexOf(' ') + 1))
        && rename.ifTaken() == Task.IfTaken.FAIL
        && Files.notExists(Path.of(rename.target()))) {
      throw new FailedException(
          "%s may have been published and taken away; if its receiver has it, delete %s, and if not, give that file the name"
              .formatted(rename.target(), rename.staged()));
    }
  }
}
