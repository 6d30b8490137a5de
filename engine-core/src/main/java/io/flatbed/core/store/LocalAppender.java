package io.flatbed.core.store;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.store.StagedFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.support.CrashPoints;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * Adds a staged file to the end of another, by way of a copy that takes that one's place. The
 * addition is renamed just before the copy is, so after a crash the files that are left tell how
 * far it came. A copy is never trusted after a crash, since its receiver may have taken the file
 * meanwhile.
 */
final class LocalAppender {
  /** A lock on a file keeps out other processes, but not this one's other pipelines. */
  private static final Object ONE_AT_A_TIME = new Object();

  private final Disk disk;
  private final CrashPoints crashPoints;

  LocalAppender(Disk disk, CrashPoints crashPoints) {
    this.disk = disk;
    this.crashPoints = crashPoints;
  }

  /** Refuses, before the commit, a file to which the addition does not belong. */
  void requireFit(StagedFile file) throws IOException {
    if (Files.isSymbolicLink(file.target())) {
      throw new FailedException(
          file.target()
              + " is a link, which appending would replace; give the sink the path of the file"
              + " itself");
    }
    synchronized (ONE_AT_A_TIME) {
      try (FileChannel there =
          FileChannel.open(file.target(), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
        new Addition(file, file.hidden()).requireFit(there);
      } catch (NoSuchFileException none) {
        // The addition will be the file.
      }
    }
  }

  void append(StagedFile file) throws IOException {
    Path hidden = file.hidden();
    Path copy = hidden.resolveSibling(hidden.getFileName() + "-whole");
    Path added = hidden.resolveSibling(hidden.getFileName() + "-added");
    synchronized (ONE_AT_A_TIME) {
      if (Files.exists(added) && Files.exists(copy)) {
        rename(added, hidden);
      }
      disk.delete(copy);
      while (!Files.notExists(hidden)) {
        List<Object> before = stateOf(file.target());
        if (before.isEmpty() || Files.isSameFile(hidden, file.target())) {
          begin(file);
        } else {
          join(before, file, copy, added);
        }
      }
      if (Files.exists(added)) {
        disk.syncFolder(Disk.parent(file.target()));
        disk.delete(added);
      }
    }
  }

  /** It leaves the addition as it was if another process has changed the file meanwhile. */
  private void join(List<Object> before, StagedFile file, Path copy, Path added)
      throws IOException {
    FileChannel there =
        FileChannel.open(file.target(), StandardOpenOption.READ, StandardOpenOption.WRITE);
    try {
      there.lock();
      new Addition(file, file.hidden()).requireStillFit(there);
      write(there, file, copy);
      if (!Disk.POSIX) {
        // Windows does not let an open file be replaced.
        there.close();
      }
      rename(file.hidden(), added);
      crashPoints.reached("copied a file to append to");
      if (before.equals(stateOf(file.target()))) {
        disk.renameOver(copy, file.target());
        crashPoints.reached("renamed a file");
      } else {
        rename(added, file.hidden());
        disk.delete(copy);
      }
    } finally {
      there.close();
    }
  }

  private void begin(StagedFile file) throws IOException {
    if (Files.isSymbolicLink(file.target())) {
      throw new FailedException(file.target() + " is a link that leads nowhere; remove it");
    }
    disk.folder(Disk.parent(file.target()));
    if (disk.renameIfFree(file.hidden(), file.target())) {
      crashPoints.reached("renamed a file");
    }
  }

  private void write(FileChannel there, StagedFile file, Path copy) throws IOException {
    try (OutputStream out = Files.newOutputStream(copy)) {
      if (Disk.POSIX) {
        Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file.target()));
      }
      new Addition(file, file.hidden()).writeAfter(there, out);
    }
    disk.sync(List.of(copy));
  }

  /** Empty once it is gone. */
  private static List<Object> stateOf(Path file) throws IOException {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return List.of(String.valueOf(now.fileKey()), now.size(), now.lastModifiedTime());
    } catch (NoSuchFileException gone) {
      return List.of();
    }
  }

  private void rename(Path from, Path to) throws IOException {
    disk.renameOver(from, to);
    disk.syncFolder(Disk.parent(to));
  }
}
