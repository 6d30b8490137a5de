package io.flatbed.core.run;

import io.flatbed.api.problem.FailedException;
import io.flatbed.core.config.Workspace;
import io.flatbed.core.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second process off a pipeline. The system frees it when its holder dies. */
public final class PipelineLock implements Closeable {
  /**
   * Closing any channel to a file frees the whole process's lock on it, so none is opened twice.
   */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private PipelineLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Takes the lock, or fails at once saying who has it. */
  public static PipelineLock take(Workspace workspace, Clock clock) throws IOException {
    Path holder = workspace.state().resolve("lock-holder");
    Path file = Disk.privateFolder(Disk.parent(holder)).toRealPath().resolve("lock");
    if (!HELD_HERE.add(file)) {
      throw busy(workspace, holder);
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        throw busy(workspace, holder);
      }
      Files.writeString(
          holder,
          "process %d of %s on %s, since %s"
              .formatted(
                  ProcessHandle.current().pid(),
                  System.getProperty("user.name"),
                  hostName(),
                  OffsetDateTime.now(clock).withNano(0)));
      return new PipelineLock(file, channel);
    } catch (IOException | RuntimeException e) {
      if (channel != null) {
        channel.close();
      }
      HELD_HERE.remove(file);
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD_HERE.remove(file);
    }
  }

  private static FailedException busy(Workspace workspace, Path holder) throws IOException {
    String who = Files.exists(holder) ? Files.readString(holder) : "";
    return new FailedException(
        "the pipeline %s is locked by %s; wait for it to end"
            .formatted(workspace.identity().name(), who.isEmpty() ? "another process" : who));
  }

  /** Asking the network for the name could take seconds, on every run. */
  private static String hostName() throws IOException {
    Path linux = Path.of("/proc/sys/kernel/hostname");
    return Files.exists(linux)
        ? Files.readAllLines(linux).get(0)
        : System.getenv().getOrDefault("COMPUTERNAME", "this host");
  }
}
