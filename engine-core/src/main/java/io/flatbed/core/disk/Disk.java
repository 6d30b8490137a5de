package io.flatbed.core.disk;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.flatbed.core.support.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * File operations that survive a crash, and files that only their owner may read. Every change that
 * a commit makes goes through an instance, and an error names its file.
 */
public final class Disk {
  public static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
  private static final int SYNCS_AT_ONCE = 32;

  /** Makes a folder, and any missing above it, for the owner alone. */
  public static Path privateFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    privateFolder(parent(folder));
    if (POSIX) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    forceNames(parent(folder));
    return folder;
  }

  /** The folder that holds an absolute path. */
  public static Path parent(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }

  /** Makes a folder and any missing above it, durably. */
  public void folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      folder(parent(folder));
      Files.createDirectories(folder);
      forceNames(parent(folder));
    }
  }

  /**
   * Waits until files' content is on the disk. Many are synced at once, which lets the file system
   * commit them together.
   */
  public void sync(List<Path> files) throws IOException {
    if (files.size() == 1) {
      force(files.get(0));
      return;
    }
    ExecutorService threads = Executors.newFixedThreadPool(SYNCS_AT_ONCE);
    try {
      for (List<Path> some : Lists.partition(files, 16 * SYNCS_AT_ONCE)) {
        for (Future<Path> synced :
            threads.invokeAll(
                Lists.<Path, Callable<Path>>transform(some, file -> () -> force(file)))) {
          synced.get();
        }
      }
    } catch (ExecutionException | InterruptedException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } finally {
      threads.shutdown();
    }
  }

  /** Waits until a folder's names are on the disk. */
  public void syncFolder(Path folder) throws IOException {
    forceNames(folder);
  }

  /** Replaces the content of a file of the engine's own, all at once and durably. */
  public void replace(Path file, byte[] content) throws IOException {
    Path next = privateFolder(parent(file)).resolve("next.tmp");
    try {
      Files.write(next, content);
    } catch (IOException e) {
      throw named(file, e);
    }
    Files.move(force(next), file, StandardCopyOption.ATOMIC_MOVE);
    forceNames(parent(file));
  }

  /** Writes bytes at a place in a file of the engine's own, durably, and ends the file there. */
  public void writeAt(Path file, long position, byte[] content) throws IOException {
    boolean isNew = Files.notExists(file);
    privateFolder(parent(file));
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.setLength(position);
      out.seek(position);
      try {
        out.write(content);
        out.getFD().sync();
      } catch (IOException e) {
        out.setLength(position);
        throw named(file, e);
      }
    }
    if (isNew) {
      forceNames(parent(file));
    }
  }

  /** Copies a file's content and time, durably. A link is followed. */
  public void copy(Path from, Path to) throws IOException {
    try (OutputStream out = Files.newOutputStream(to)) {
      Files.copy(from, out);
    } catch (IOException e) {
      throw named(to, e);
    }
    try {
      Files.setLastModifiedTime(to, Files.getLastModifiedTime(from));
    } catch (FileSystemException e) {
      // Some shares let nobody set a time, and the copy is good without.
    }
    force(to);
  }

  /** Gives a file a name, in place of any file that has it. */
  public void renameOver(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Gives a file a name unless another has it, however lately that came. It may be repeated after a
   * crash.
   *
   * @throws AtomicMoveNotSupportedException if the name is on another file system
   */
  public boolean renameIfFree(Path from, Path to) throws IOException {
    try {
      // Java has no rename that refuses to replace, but making a link does refuse.
      Files.createLink(to, from);
    } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
      if (!Files.exists(to, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        return true;
      }
      if (!Files.exists(to) || !Files.isSameFile(from, to)) {
        return false;
      }
    }
    Files.delete(from);
    return true;
  }

  /** Like {@link #renameIfFree}, counting up until a name is free, and gives that name. */
  public Path renameCounting(Path from, Path wanted) throws IOException {
    for (int counter = 1; ; counter++) {
      Path name = FileNames.counted(wanted, counter);
      if (renameIfFree(from, name)) {
        return name;
      }
    }
  }

  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  private static Path force(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
      return file;
    } catch (IOException e) {
      throw named(file, e);
    }
  }

  /** Windows cannot open a folder to sync it. */
  private static void forceNames(Path folder) throws IOException {
    if (POSIX) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      } catch (IOException e) {
        throw named(folder, e);
      }
    }
  }

  /** Java names a file that it cannot open, but not one that it cannot write. */
  private static IOException named(Path file, IOException error) {
    if (error instanceof FileSystemException) {
      return error;
    }
    IOException named = new FileSystemException(file.toString(), null, Failures.reason(error));
    named.initCause(error);
    return named;
  }
}
