package io.flatbed.core.content;

import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a pass's records, header and titles, taken as they flow. Their order does not count.
 */
public final class Content {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  private volatile @Nullable RecordHasher hasher;
  private @Nullable HashLog log;
  private long sum;
  private long scrambledSum;

  /** Starts on the records of a source. Until then none is hashed. */
  public synchronized void start(Schema schema, @Nullable HashLog records) {
    RecordHasher started = new RecordHasher(schema);
    add(started.ofHeader());
    hasher = started;
    log = records;
  }

  /** Forgets the titles, which a source that is opened again will give again. */
  public synchronized void clear() {
    sum = 0;
    scrambledSum = 0;
  }

  /** Adds the words of a title or the like. */
  public synchronized void addText(String text) {
    String words = BETWEEN_WORDS.matcher(text).replaceAll(" ").strip();
    if (!words.isEmpty()) {
      add(RecordHasher.ofText(words));
    }
  }

  /** The hash of each record, for {@link #addRecords}. Any thread may ask. */
  public long[] hash(Records records) {
    RecordHasher started = hasher;
    return started == null ? new long[0] : started.of(records);
  }

  /** Adds records, of which some give a sink a row. */
  public synchronized void addRecords(long[] hashes, boolean[] loaded) {
    for (long hash : hashes) {
      add(hash);
    }
    if (log != null) {
      log.add(hashes, loaded);
    }
  }

  /** 128 bits, in hex. */
  public synchronized String digest() {
    return HexFormat.of().toHexDigits(sum) + HexFormat.of().toHexDigits(scrambledSum);
  }

  private void add(long hash) {
    sum += hash;
    scrambledSum += RecordHasher.scramble(hash);
  }
}
