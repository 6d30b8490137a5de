package io.flatbed.core.store;

import static java.util.Objects.requireNonNull;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.support.CrashPoints;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives staged files their names. */
final class LocalPublisher {
  private final Disk disk;
  private final CrashPoints crashPoints;
  private final LocalAppender appender;

  LocalPublisher(Disk disk, CrashPoints crashPoints) {
    this.disk = disk;
    this.crashPoints = crashPoints;
    appender = new LocalAppender(disk, crashPoints);
  }

  /** Syncs the files and checks that they can have their names; what is left cannot lose data. */
  List<StagedFile> seal(List<StagedFile> files) throws IOException {
    for (StagedFile file : files) {
      refuseClash(file, Clashes::with);
      if (file.joint() != null) {
        appender.requireFit(file);
      }
    }
    List<Path> hidden = files.stream().map(StagedFile::hidden).toList();
    disk.sync(hidden);
    for (Path folder : hidden.stream().map(Disk::parent).distinct().toList()) {
      disk.syncFolder(folder);
    }
    List<StagedFile> sealed = new ArrayList<>();
    for (StagedFile file : files) {
      sealed.add(file.sealed(inode(file.hidden())));
    }
    return sealed;
  }

  /** Fails if the file could not have its name without losing another. */
  private static void refuseClash(StagedFile file, Function<Path, FailedException> clash)
      throws IOException {
    Path target = file.target();
    if (file.ifTaken() == StagedFile.IfTaken.COUNT) {
      return;
    }
    if (Files.isDirectory(target)) {
      throw new FailedException(target + " is a folder; give the sink a file's path");
    }
    if (file.ifTaken() == StagedFile.IfTaken.FAIL
        && Files.exists(target, LinkOption.NOFOLLOW_LINKS)
        && !(Files.exists(target) && Files.mismatch(target, file.hidden()) < 0)) {
      throw clash.apply(target);
    }
  }

  /** A file's number and, after a space, when it last gained or lost a name. */
  private static @Nullable String inode(Path file) throws IOException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return null;
    }
    Map<String, Object> inode = Files.readAttributes(file, "unix:ino,ctime");
    return inode.get("ino")
        + " "
        + requireNonNull((FileTime) inode.get("ctime")).to(TimeUnit.NANOSECONDS);
  }

  List<Path> publish(List<StagedFile> files, List<Path> obsolete, boolean resumed)
      throws IOException {
    List<Path> published = new ArrayList<>();
    Set<Path> folders = new HashSet<>();
    for (StagedFile file : files) {
      Path staged = file.hidden();
      Path target = file.target();
      if (file.joint() != null && Files.isDirectory(Disk.parent(staged))) {
        appender.append(file);
      } else if (!Files.notExists(staged)) {
        if (resumed) {
          refuseIfCollected(file);
        }
        disk.folder(Disk.parent(target));
        target = rename(file, staged, target);
        crashPoints.reached("renamed a file");
      } else if (!Files.isDirectory(Disk.parent(staged))) {
        // An unmounted share must not pass for a rename that was done.
        throw new NoSuchFileException(Disk.parent(staged).toString());
      }
      published.add(target);
      folders.add(Disk.parent(target));
    }
    for (Path file : obsolete) {
      disk.delete(file);
    }
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        disk.syncFolder(folder);
      }
    }
    return published;
  }

  private Path rename(StagedFile file, Path staged, Path target) throws IOException {
    if (file.ifTaken() == StagedFile.IfTaken.COUNT) {
      return disk.renameCounting(staged, target);
    }
    if (file.ifTaken() == StagedFile.IfTaken.REPLACE) {
      disk.renameOver(staged, target);
    } else if (!disk.renameIfFree(staged, target)) {
      refuseClash(file, Clashes::afterCommit);
      disk.renameOver(staged, target);
    }
    return target;
  }

  /**
   * For an instant a file has both names. After a crash just then, its receiver may have taken it.
   */
  private static void refuseIfCollected(StagedFile file) throws IOException {
    String then = file.seal();
    String now = inode(file.hidden());
    if (then != null
        && now != null
        && !now.equals(then)
        && now.startsWith(then.substring(0, then.indexOf(' ') + 1))
        && file.ifTaken() == StagedFile.IfTaken.FAIL
        && Files.notExists(file.target())) {
      throw new FailedException(
          "%s may have been published and taken away; if its receiver has it, delete %s, and if not, give that file the name"
              .formatted(file.target(), file.hidden()));
    }
  }
}
