package io.flatbed.core.run;

import com.google.common.util.concurrent.Uninterruptibles;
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
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second process off a pipeline. The system frees it when its holder dies. */
public final class PipelineLock implements Closeable {
  /**
   * Closing any channel to a file frees the whole process's lock on it, so none is opened twice.
   */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private static final String HOLDER = "lock-holder";
  private static final String BY_A_WATCH = ", watching";
  private static final int TRIES_BESIDE_A_WATCH = 30;

  private final Path file;
  private final FileChannel channel;

  private PipelineLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /**
   * Takes the lock, or fails saying who has it. Only a watch is waited for, whose turns are mostly
   * short.
   */
  public static PipelineLock take(Workspace workspace, Clock clock) throws IOException {
    Path holder = workspace.state().resolve(HOLDER);
    for (int tries = 0; ; tries++) {
      Optional<PipelineLock> lock = tryTake(workspace, clock, "");
      if (lock.isPresent()) {
        return lock.get();
      }
      if (tries == TRIES_BESIDE_A_WATCH
          || !Files.exists(holder)
          || !Files.readString(holder).endsWith(BY_A_WATCH)) {
        throw busy(workspace, holder);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
    }
  }

  /** Takes the lock for a watch, unless another has it. */
  static Optional<PipelineLock> takeToWatch(Workspace workspace, Clock clock) throws IOException {
    return tryTake(workspace, clock, BY_A_WATCH);
  }

  private static Optional<PipelineLock> tryTake(Workspace workspace, Clock clock, String purpose)
      throws IOException {
    Path holder = workspace.state().resolve(HOLDER);
    Path file = Disk.privateFolder(Disk.parent(holder)).toRealPath().resolve("lock");
    if (!HELD_HERE.add(file)) {
      return Optional.empty();
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        HELD_HERE.remove(file);
        return Optional.empty();
      }
      Files.writeString(
          holder,
          "process %d of %s on %s, since %s"
                  .formatted(
                      ProcessHandle.current().pid(),
                      System.getProperty("user.name"),
                      hostName(),
                      OffsetDateTime.now(clock).withNano(0))
              + purpose);
      return Optional.of(new PipelineLock(file, channel));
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
