package io.flatbed.plugin.h2;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.engine.Constants;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An H2 file that is only ever appended to, and is compacted into a copy when its last user in this
 * process leaves. A lock file keeps other processes out until the copy has the file's name, and
 * holds the size that the copy had.
 */
final class DatabaseFile {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseFile.class);
  private static final Map<Path, DatabaseFile> KNOWN = new ConcurrentHashMap<>();
  private static final int LEAST_PERCENT_IN_USE = 60;

  /** A small file would otherwise be compacted after every delivery of a run. */
  private static final long SLACK_DURING_A_RUN = 1 << 20;

  private final Path file;
  private @Nullable FileChannel lock;
  private int users;
  private long compactedSize;
  private long sizeWhenLocked;

  private DatabaseFile(Path file) {
    this.file = file;
  }

  /** The one instance for a file, by whatever path it is reached. */
  static DatabaseFile at(Path file) throws IOException {
    Path real =
        Files.exists(file)
            ? file.toRealPath()
            : Files.createDirectories(requireNonNull(file.getParent()))
                .toRealPath()
                .resolve(file.getFileName());
    return KNOWN.computeIfAbsent(real, DatabaseFile::new);
  }

  /** Adds a user, or throws as H2 does when another process has the file. */
  synchronized void enter(DataSource connections) throws IOException, SQLException {
    if (users == 0) {
      lock();
    }
    users++;
    if (users == 1 && compactedSize == 0 && size() > 0) {
      try {
        // In a file whose space was reused, the end may hold old commits that hide the next one.
        connections.getConnection().close();
        compact();
      } catch (IOException | SQLException | RuntimeException e) {
        users--;
        requireNonNull(lock).close();
        throw e;
      }
    }
  }

  /** Removes a user, whose connections must all be closed. */
  synchronized void leave() throws IOException {
    if (--users > 0) {
      return;
    }
    FileChannel held = requireNonNull(lock);
    try (held) {
      if (size() != sizeWhenLocked
          && (size() > 2 * compactedSize || percentInUse() < LEAST_PERCENT_IN_USE)) {
        compact();
      }
    } catch (IOException | MVStoreException e) {
      LOG.warn("{} is whole, but could not be compacted: {}", file, e.getMessage());
    }
  }

  synchronized boolean hasOutgrownItsSlack() throws IOException {
    return size() > 2 * compactedSize + SLACK_DURING_A_RUN;
  }

  private void lock() throws IOException, SQLException {
    FileChannel channel =
        FileChannel.open(
            sibling(".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() == null) {
        throw new SQLException("the database is in use", null, ErrorCode.DATABASE_ALREADY_OPEN_1);
      }
      ByteBuffer stored = ByteBuffer.allocate(Long.BYTES);
      channel.read(stored, 0);
      compactedSize = stored.getLong(0);
      sizeWhenLocked = size();
      lock = channel;
    } catch (IOException | SQLException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private int percentInUse() {
    try (MVStore store = new MVStore.Builder().fileName(file.toString()).readOnly().open()) {
      return store.getFillRate() * store.getFileStore().getChunksFillRate() / 100;
    }
  }

  private void compact() throws IOException {
    // H2 deletes a file of this name when it next opens the database.
    Path copy = sibling(Constants.SUFFIX_MV_STORE_TEMP_FILE);
    // Should this fail, the next attempt waits until the file has doubled again.
    compactedSize = size();
    try {
      MVStore.compact(file.toString(), copy.toString(), true, null);
      boolean posix = file.getFileSystem().supportedFileAttributeViews().contains("posix");
      if (posix) {
        copyOwnership(copy);
      }
      sync(copy, StandardOpenOption.WRITE);
      Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
      if (posix) {
        sync(requireNonNull(file.getParent()), StandardOpenOption.READ);
      }
    } finally {
      Files.deleteIfExists(copy);
    }
    compactedSize = size();
    sizeWhenLocked = compactedSize;
    requireNonNull(lock).write(ByteBuffer.allocate(Long.BYTES).putLong(0, compactedSize), 0);
  }

  /** A run as root must not take the database from the account that runs the feed. */
  private void copyOwnership(Path copy) throws IOException {
    PosixFileAttributes original = Files.readAttributes(file, PosixFileAttributes.class);
    Files.setPosixFilePermissions(copy, original.permissions());
    try {
      Files.setAttribute(copy, "posix:group", original.group());
      Files.setOwner(copy, original.owner());
    } catch (FileSystemException e) {
      LOG.debug("only root can give a file away", e);
    }
  }

  private static void sync(Path path, StandardOpenOption mode) throws IOException {
    try (FileChannel channel = FileChannel.open(path, mode)) {
      channel.force(true);
    }
  }

  private long size() throws IOException {
    return Files.exists(file) ? Files.size(file) : 0;
  }

  private Path sibling(String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }
}
