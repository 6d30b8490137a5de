package io.flatbed.api.option;

import io.flatbed.api.Option;
import java.time.Duration;

/** The pipeline's {@code limits}: what is past them is refused before it can exhaust memory. */
public record Limits(
    @Option(value = "The longest record.", byDefault = "4MiB") ByteSize recordSize,
    @Option(value = "The most columns in a file.", byDefault = "20000") int columns,
    @Option(value = "The most that a .gz or .zip may unpack to.", byDefault = "100GiB")
        ByteSize unzippedSize,
    @Option(
            value = "The longest that a step may take over one call before it counts as hung.",
            byDefault = "2h")
        Duration stall) {
  /** Checks that a record can be held in one array. */
  public Limits {
    if (recordSize.bytes() > 1 << 28 || columns < 1 || stall.isZero()) {
      throw new IllegalArgumentException(
          "record-size may be at most 256MiB, and columns and stall cannot be 0");
    }
  }
}
