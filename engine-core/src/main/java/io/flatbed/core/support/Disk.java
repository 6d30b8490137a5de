package io.flatbed.core.support;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.channels.FileChannel;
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

/** File operations that survive a crash, and files that only their owner may read. */
public final class Disk {
  private static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  private static final int SYNCS_AT_ONCE = 32;

  private Disk() {}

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
    syncFolder(parent(folder));
    return folder;
  }

  /** Makes a folder and any missing above it, durably. */
  public static void folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      folder(parent(folder));
      Files.createDirectories(folder);
      syncFolder(parent(folder));
    }
  }

  /** The folder that holds an absolute path. */
  public static Path parent(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }

  /** Waits until a file's content is on the disk. */
  public static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  /** Syncs many files at once, which lets the file system commit them together. */
  public static void syncAll(List<Path> files) throws IOException {
    if (files.size() == 1) {
      sync(files.get(0));
      return;
    }
    ExecutorService threads = Executors.newFixedThreadPool(SYNCS_AT_ONCE);
    try {
      for (List<Path> some : Lists.partition(files, 16 * SYNCS_AT_ONCE)) {
        for (Future<Path> synced :
            threads.invokeAll(
                Lists.<Path, Callable<Path>>transform(
                    some,
                    file ->
                        () -> {
                          sync(file);
                          return file;
                        }))) {
          synced.get();
        }
      }
    } catch (ExecutionException | InterruptedException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } finally {
      threads.shutdown();
    }
  }

  /** Waits until a folder's names are on the disk. Windows cannot open a folder to do so. */
  public static void syncFolder(Path folder) throws IOException {
    if (POSIX) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  /** Replaces a file's content, all at once and durably. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path next = file.resolveSibling("next.tmp");
    Files.write(next, content);
    sync(next);
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    syncFolder(parent(file));
  }

  /**
   * The path itself or, if that is taken, the first free one with a counter before its extension.
   */
  public static Path freeName(Path wanted) {
    String name = wanted.getFileName().toString();
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    Path free = wanted;
    for (int counter = 2; Files.exists(free, LinkOption.NOFOLLOW_LINKS); counter++) {
      free = wanted.resolveSibling(name.substring(0, dot) + "_" + counter + name.substring(dot));
    }
    return free;
  }
}
