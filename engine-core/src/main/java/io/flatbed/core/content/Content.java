package io.flatbed.core.content;

import io.flatbed.api.data.Records;
import io.flatbed.api.data.Schema;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a pass's records, header and titles, taken as they flow. Their order does not count.
 */
public final class Content {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  private volatile @Nullable RecordHasher hasher;
  private @Nullable HashLog log;
  private volatile @Nullable LongPredicate isEdited;
  private long loadedEdited;
  private long sum;
  private long scrambledSum;

  /** Starts on the records of a source. Until then none is hashed. */
  public synchronized void start(Schema schema, @Nullable HashLog records) {
    RecordHasher started = new RecordHasher(schema);
    add(started.ofHeader());
    hasher = started;
    log = records;
  }

  public boolean isHashing() {
    return hasher != null;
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

  /** Names the lines that a person has edited. */
  public void noteEdited(LongPredicate lines) {
    isEdited = lines;
  }

  /** Which of some records are those, for {@link #addRecords}. Any thread may ask. */
  public BitSet editedAmong(Records records) {
    BitSet edited = new BitSet();
    LongPredicate lines = isEdited;
    for (int record = 0; lines != null && record < records.size(); record++) {
      edited.set(record, lines.test(records.line(record)));
    }
    return edited;
  }

  /**
   * Adds records, of which some give a sink a row. The log does not call an edited one loaded,
   * since the sender's own correction will lack it.
   */
  public synchronized void addRecords(long[] hashes, boolean[] loaded, BitSet edited) {
    for (long hash : hashes) {
      add(hash);
    }
    if (log != null) {
      boolean[] asSent = edited.isEmpty() ? loaded : loaded.clone();
      for (int record : edited.stream().filter(index -> loaded[index]).toArray()) {
        asSent[record] = false;
        loadedEdited++;
      }
      log.add(hashes, asSent);
    }
  }

  /** How many of the logged records gave a sink a row only as they were edited. */
  public synchronized long loadedEdited() {
    return loadedEdited;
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
