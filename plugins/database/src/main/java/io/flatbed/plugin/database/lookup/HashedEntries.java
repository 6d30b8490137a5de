package io.flatbed.plugin.database.lookup;

import io.flatbed.api.Sorter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Entries in memory, packed into pages, for as long as they fit a budget that a pass's lookups
 * share.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each page is allocated here.
final class HashedEntries implements Entries {
  static final long MOST_BYTES = 64 << 20;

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
  private int[] buckets = {0};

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

  @Override
  public List<byte[]> find(byte[] key, int most) {
    List<byte[]> found = new ArrayList<>(1);
    for (int next = buckets[bucket(key, 0, key.length)]; next > 0 && found.size() < most; ) {
      ByteBuffer page = pages.get((next - 1) >>> PAGE_BITS);
      int at = (next - 1) & (PAGE - 1);
      if (Arrays.equals(page.array(), at + KEY, keyEnd(page, at), key, 0, key.length)) {
        found.add(value(page, at));
      }
      next = page.getInt(at);
    }
    return found;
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
