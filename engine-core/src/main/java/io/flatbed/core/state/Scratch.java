package io.flatbed.core.state;

import io.flatbed.core.disk.Disk;
import io.flatbed.core.support.SharedScope;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.file.PathUtils;

/** The private files of one delivery, which go when its scope ends. */
public final class Scratch {
  private final Path folder;
  private final String delivery;
  private final SharedScope scope;
  private final AtomicLong made = new AtomicLong();

  public Scratch(StateFolder state, String delivery, SharedScope scope) {
    folder = folderOf(state);
    this.delivery = delivery;
    this.scope = scope;
  }

  /** Deletes what deliveries that died have left. The caller holds the pipeline's lock. */
  public static void clear(StateFolder state) throws IOException {
    if (Files.isDirectory(folderOf(state))) {
      PathUtils.cleanDirectory(folderOf(state));
    }
  }

  public Path folder() {
    return folder;
  }

  /** Makes an empty file. */
  public Path file() throws IOException {
    Path file = Disk.privateFolder(folder).resolve(delivery + "-" + made.incrementAndGet());
    scope.<Closeable>own(() -> Files.deleteIfExists(file));
    return Files.createFile(file);
  }

  /** Makes an empty folder. */
  public Path subfolder() throws IOException {
    Path own = Disk.privateFolder(folder).resolve(delivery + "-" + made.incrementAndGet());
    scope.<Closeable>own(() -> PathUtils.deleteDirectory(own));
    return Files.createDirectory(own);
  }

  private static Path folderOf(StateFolder state) {
    return state.resolve("scratch");
  }
}
