package io.flatbed.core.history;

import io.flatbed.api.problem.FailedException;
import io.flatbed.api.problem.PipelineException;
import io.flatbed.api.store.FileVersion;
import io.flatbed.api.store.Store;
import io.flatbed.api.store.StoredFile;
import io.flatbed.core.disk.Disk;
import io.flatbed.core.disk.RemotePath;
import io.flatbed.core.state.LineLog;
import io.flatbed.core.state.StateFolder;
import io.flatbed.core.support.Failures;
import io.flatbed.core.support.Warnings;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files that a pipeline has archived, and its reject files: all that {@code retain} may delete.
 */
public final class KeptFiles {
  private static final Logger LOG = LoggerFactory.getLogger(KeptFiles.class);

  /** The time is in milliseconds since 1970. */
  private record Kept(Path file, FileVersion stamp, long since) {}

  private final LineLog<Kept> log;
  private final Store store;
  private final Disk disk;
  private final Clock clock;
  private final Warnings warnings;

  @Inject
  KeptFiles(StateFolder state, Store store, Disk disk, Clock clock, Warnings warnings) {
    log = new LineLog<>(state.resolve("kept.jsonl"), Kept.class);
    this.store = store;
    this.disk = disk;
    this.clock = clock;
    this.warnings = warnings;
  }

  /** Should this be lost, the file is only kept for longer. */
  public void note(Path file) {
    try {
      Optional<StoredFile> found = store.find(file);
      if (found.isPresent()) {
        log.appendUnsynced(new Kept(file, found.get().version(), clock.millis()));
      }
    } catch (IOException | FailedException e) {
      LOG.debug("could not note {}", file, e);
    }
  }

  /** Says whether a file is still needed. */
  public interface Need {
    boolean test(Path file) throws IOException;
  }

  /**
   * Deletes those from before a time, unless they are needed, have changed, or were put there again
   * since.
   */
  public void deleteBefore(Instant limit, Need need) throws IOException {
    Map<Path, Kept> latest = new HashMap<>();
    log.read("", kept -> latest.put(kept.file(), kept), damage -> {});
    Set<Kept> remaining = new HashSet<>();
    boolean isAway = false;
    for (Kept kept : latest.values()) {
      try {
        if (isAway || kept.since() >= limit.toEpochMilli() || need.test(kept.file())) {
          remaining.add(kept);
        } else if (store.holds(new StoredFile(kept.file(), kept.stamp()))) {
          store.remove(kept.file());
        }
      } catch (IOException | FailedException | PipelineException e) {
        warnings.warn(
            "retain could not delete a file, and tries again later: " + Failures.describe(e));
        remaining.add(kept);
        isAway = kept.file() instanceof RemotePath;
      }
    }
    log.keepOnly(
        line -> log.parse(line, damage -> {}).filter(remaining::contains).isPresent(), disk);
  }
}
