package io.flatbed.core.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flatbed.api.problem.FailedException;
import io.flatbed.core.support.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives staged files their names. */
final class Publisher {
  private static final int LONGEST_NAME = 255;

  private Publisher() {}

  /** Fails if the file could not have its name without losing another. */
  static void refuseClash(Task.Rename rename) throws IOException {
    Path target = Path.of(rename.target());
    for (Path name : target) {
      if (name.toString().getBytes(UTF_8).length > LONGEST_NAME) {
        throw new FailedException(
            target + " has a name of more than " + LONGEST_NAME + " bytes; shorten the path");
      }
    }
    if (rename.ifTaken() == Task.IfTaken.COUNT) {
      return;
    }
    if (Files.isDirectory(target)) {
      throw new FailedException(target + " is a folder; give the sink a file's path");
    }
    if (rename.ifTaken() == Task.IfTaken.FAIL
        && Files.exists(target)
        && Files.mismatch(target, Path.of(rename.staged())) >= 0) {
      throw new FailedException(
          target
              + " exists with other content; move it away, put ${file.stem} or ${time:...} in the"
              + " path, or set overwrite: true");
    }
  }

  /** Renames what is still staged, and gives the files' names. */
  static List<Path> publish(Task.Publish task, Milestones milestones) throws IOException {
    List<Path> published = new ArrayList<>();
    Set<Path> folders = new HashSet<>();
    for (Task.Rename rename : task.files()) {
      Path target = Path.of(rename.target());
      if (Files.exists(Path.of(rename.staged()))) {
        refuseClash(rename);
        Disk.folder(Disk.parent(target));
        target = rename.ifTaken() == Task.IfTaken.COUNT ? Disk.freeName(target) : target;
        Files.move(Path.of(rename.staged()), target, StandardCopyOption.ATOMIC_MOVE);
        milestones.reached("renamed a file");
      } else if (!Files.isDirectory(Disk.parent(Path.of(rename.staged())))) {
        // An unmounted share must not pass for a rename that was done.
        throw new NoSuchFileException(Disk.parent(Path.of(rename.staged())).toString());
      }
      published.add(target);
      folders.add(Disk.parent(target));
    }
    for (String obsolete : task.obsolete()) {
      Files.deleteIfExists(Path.of(obsolete));
    }
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        Disk.syncFolder(folder);
      }
    }
    return published;
  }
}
