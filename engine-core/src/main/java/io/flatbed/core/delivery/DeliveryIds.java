package io.flatbed.core.delivery;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Makes ids that start with their time, and that rise within a process. */
public final class DeliveryIds {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS").withZone(ZoneOffset.UTC);
  private static final AtomicLong LATEST_MILLIS = new AtomicLong();

  private DeliveryIds() {}

  /** What sorts before the ids of all that begin from a moment on. */
  public static String before(Instant moment) {
    return TIME.format(moment);
  }

  static String next(Instant now) {
    long millis = LATEST_MILLIS.updateAndGet(latest -> Math.max(latest + 1, now.toEpochMilli()));
    return TIME.format(Instant.ofEpochMilli(millis))
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }
}
