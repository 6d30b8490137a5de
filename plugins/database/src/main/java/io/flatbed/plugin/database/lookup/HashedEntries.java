package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Sorter;
import io.flatbed.api.data.Cells;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Entries in memory, packed into pages, for as long as they fit a budget that a pass's lookups
 * share.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each page is allocated here.
final class HashedEntries implements Entries {
  private static final long MOST_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 4);

  private static final int NONE = 0;
  private static final int PAGE_BITS = 16;
  private static final int PAGE = 1 << PAGE_BITS;

  // An entry is the address of the next in its bucket, two lengths, its key and its value.
  private static final int KEY_LENGTH = Integer.BYTES;
  private static final int VALUE_LENGTH = KEY_LENGTH + Character.BYTES;
  private static final int KEY = VALUE_LENGTH + Character.BYTES;

  private final AtomicLong taken;
  private final List<ByteBuffer> pages = new ArrayList<>();
  private int count;

  /** One more than the address of each bucket's first entry. */
  private int[] buckets = {NONE};

  /** Counts its bytes among those that are taken. */
  HashedEntries(AtomicLong taken) {
    this.taken = taken;
  }

  /** Tells whether there was room. */
  boolean add(byte[] key, byte[] value) {
    int size = KEY + key.length + value.length;
    if (pages.isEmpty() || pages.get(pages.size() - 1).remaining() < size) {
      if (size > PAGE || taken.get() + PAGE > MOST_BYTES) {
        return false;
      }
      taken.addAndGet(PAGE);
      pages.add(ByteBuffer.allocate(PAGE));
    }
    pages
        .get(pages.size() - 1)
        .putInt(0)
        .putChar((char) key.length)
        .putChar((char) value.length)
        .put(key)
        .put(value);
    count++;
    return true;
  }

  /** Hands all that it has to a sorter, and frees its room. */
  void moveTo(Sorter sorter) throws IOException {
    for (ByteBuffer page : pages) {
      for (int at = 0; at < page.position(); at = end(page, at)) {
        sorter.add(Arrays.copyOfRange(page.array(), at + KEY, keyEnd(page, at)), value(page, at));
      }
    }
    taken.addAndGet((long) -PAGE * pages.size());
    pages.clear();
  }

  /** Links the entries from the last, so that each bucket has them in their order. */
  void seal() {
    buckets = new int[Integer.highestOneBit(2 * count + 1)];
    int[] starts = new int[PAGE / KEY];
    for (int number = pages.size() - 1; number >= 0; number--) {
      link(number, starts);
    }
  }

  private void link(int number, int[] starts) {
    ByteBuffer page = pages.get(number);
    int entries = 0;
    for (int at = 0; at < page.position(); at = end(page, at)) {
      starts[entries++] = at;
    }
    while (entries > 0) {
      int at = starts[--entries];
      int bucket = bucket(page.array(), at + KEY, keyEnd(page, at));
      page.putInt(at, buckets[bucket]);
      buckets[bucket] = (number << PAGE_BITS | at) + 1;
    }
  }

  /**
   * Goes down the buckets of all keys together, an entry at a time. Each step is a miss in the
   * processor's cache, and in a short loop of their own many of those are under way at once.
   */
  @Override
  public List<List<Match>> find(Cells keys, int most) {
    List<List<Match>> answers = new ArrayList<>(Collections.nCopies(keys.size(), List.of()));
    int[] rows = IntStream.range(0, keys.size()).toArray();
    int[] entries = firstEntries(keys);
    int open = dropEnded(rows, entries, rows.length);
    while (open > 0) {
      int[] next = entriesAfter(entries, open);
      for (int index = 0; index < open; index++) {
        if (collect(entries[index], keys, rows[index], answers) == most) {
          next[index] = NONE;
        }
      }
      entries = next;
      open = dropEnded(rows, entries, open);
    }
    return answers;
  }

  private int[] firstEntries(Cells keys) {
    int[] entries = new int[keys.size()];
    for (int row = 0; row < entries.length; row++) {
      entries[row] = bucket(keys.bytes(), keys.start(row), keys.end(row));
    }
    for (int row = 0; row < entries.length; row++) {
      entries[row] = buckets[entries[row]];
    }
    return entries;
  }

  /** Moves the rows that still have an entry to the front, and counts them. */
  private static int dropEnded(int[] rows, int[] entries, int size) {
    int open = 0;
    for (int index = 0; index < size; index++) {
      if (entries[index] != NONE) {
        rows[open] = rows[index];
        entries[open++] = entries[index];
      }
    }
    return open;
  }

  private int[] entriesAfter(int[] entries, int size) {
    int[] next = new int[size];
    for (int index = 0; index < size; index++) {
      next[index] = pageOf(entries[index]).getInt(placeOf(entries[index]));
    }
    return next;
  }

  /** Adds an entry to a row's answer if it has the row's key, and gives the answer's size. */
  private int collect(int entry, Cells keys, int row, List<List<Match>> answers) {
    ByteBuffer page = pageOf(entry);
    int at = placeOf(entry);
    if (Arrays.equals(
        page.array(), at + KEY, keyEnd(page, at), keys.bytes(), keys.start(row), keys.end(row))) {
      if (answers.get(row).isEmpty()) {
        answers.set(row, new ArrayList<>(1));
      }
      answers.get(row).add(new Match(value(page, at)));
    }
    return answers.get(row).size();
  }

  private ByteBuffer pageOf(int entry) {
    return pages.get((entry - 1) >>> PAGE_BITS);
  }

  private static int placeOf(int entry) {
    return (entry - 1) & (PAGE - 1);
  }

  private int bucket(byte[] bytes, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at++) {
      hash = (hash + bytes[at]) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> Integer.SIZE) & (buckets.length - 1);
  }

  private static byte[] value(ByteBuffer page, int entry) {
    return Arrays.copyOfRange(page.array(), keyEnd(page, entry), end(page, entry));
  }

  private static int keyEnd(ByteBuffer page, int entry) {
    return entry + KEY + page.getChar(entry + KEY_LENGTH);
  }

  private static int end(ByteBuffer page, int entry) {
    return keyEnd(page, entry) + page.getChar(entry + VALUE_LENGTH);
  }
}
