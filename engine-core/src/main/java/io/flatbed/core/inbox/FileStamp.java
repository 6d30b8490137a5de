package io.flatbed.core.inbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What tells one state of a file from another without reading it.
 *
 * @param modified microseconds since 1970
 */
public record FileStamp(long size, long modified) {
  /** The stamp of a file, unless it is gone. */
  public static Optional<FileStamp> of(Path file) throws IOException {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(
          new FileStamp(
              attributes.size(), attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Whether the file is still there, as it was. */
  public boolean stillFits(Path file) throws IOException {
    // A record's own equals is linked at run time, which every start would pay for.
    return of(file).filter(now -> now.size == size && now.modified == modified).isPresent();
  }

  Duration age(Instant now) {
    return Duration.between(Instant.EPOCH.plus(modified, ChronoUnit.MICROS), now);
  }
}
