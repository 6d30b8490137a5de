package io.flatbed.core.sort;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/**
 * The entries that a sorter has in memory. They lie in a few large pages, which are used again, so
 * the collector has next to nothing to do. They are sorted as numbers, each of five bytes of a key
 * and the entry's place, and those that tie are sorted again by the next five.
 */
final class HeldEntries {
  private static final int PAGE = 256 * 1024;
  private static final int PLACE_BITS = 21;
  private static final int PLACES = (1 << PLACE_BITS) - 1;
  private static final int STEP = 5;

  /**
   * Between the bytes and the place stands how many bytes the key has left, up to one more than a
   * step.
   */
  private static final int LENGTH_BITS = 3;

  private static final int BYTES_PER_ENTRY = 2 * Long.BYTES;

  /** Some of the entries, whose keys are the same up to a depth. */
  private record Tie(int from, int to, int depth) {}

  private final List<ByteBuffer> pages = new ArrayList<>();
  private int pagesInUse;

  /** Each entry's page, and its position there. */
  private long[] locations = new long[64];

  private int size;
  private long bytes;

  void add(byte[] key, byte[] value) {
    int length = SortEntry.HEADER + key.length + value.length;
    ByteBuffer page = pageWithRoom(length);
    if (size == locations.length) {
      locations = Arrays.copyOf(locations, 2 * size);
    }
    locations[size++] = (long) (pagesInUse - 1) << Integer.SIZE | page.position();
    page.putInt(key.length).putInt(value.length).put(key).put(value);
    bytes += length + BYTES_PER_ENTRY;
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean exceeds(long budget) {
    return bytes > budget || size == PLACES;
  }

  /** Forgets the entries, and keeps as many pages as a budget allows. */
  void clear(long budget) {
    pages.removeIf(page -> page.capacity() != PAGE);
    pages.subList((int) Math.min(pages.size(), budget / PAGE), pages.size()).clear();
    locations = budget == 0 ? new long[64] : locations;
    pagesInUse = 0;
    size = 0;
    bytes = 0;
  }

  /** By key; equal keys in the order in which they were added. */
  SortedRun.Entries sorted() {
    PrimitiveIterator.OfLong order = Arrays.stream(sort()).iterator();
    return () -> {
      if (!order.hasNext()) {
        return null;
      }
      long location = locations[(int) order.nextLong() & PLACES];
      return SortEntry.at(pageOf(location), (int) location);
    };
  }

  private long[] sort() {
    long[] order = LongStream.range(0, size).toArray();
    Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, size, 0)));
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      for (int index = tie.from(); index < tie.to(); index++) {
        order[index] = numberOf((int) order[index] & PLACES, tie.depth());
      }
      Arrays.sort(order, tie.from(), tie.to());
      findTies(order, tie, ties);
    }
    return order;
  }

  private static void findTies(long[] order, Tie within, Deque<Tie> ties) {
    for (int from = within.from(), to; from < within.to(); from = to) {
      long step = order[from] >>> PLACE_BITS;
      to = from + 1;
      while (to < within.to() && order[to] >>> PLACE_BITS == step) {
        to++;
      }
      if (to - from > 1 && (step & ((1 << LENGTH_BITS) - 1)) > STEP) {
        ties.push(new Tie(from, to, within.depth() + STEP));
      }
    }
  }

  private long numberOf(int place, int depth) {
    ByteBuffer page = pageOf(locations[place]);
    int start = (int) locations[place];
    int left = page.getInt(start) - depth;
    long step = 0;
    for (int at = 0; at < STEP; at++) {
      step =
          step << Byte.SIZE
              | (at < left ? page.get(start + SortEntry.HEADER + depth + at) & 0xFF : 0);
    }
    return ((step << LENGTH_BITS | Math.min(left, STEP + 1)) << PLACE_BITS | place)
        ^ Long.MIN_VALUE;
  }

  private ByteBuffer pageOf(long location) {
    return pages.get((int) (location >>> Integer.SIZE));
  }

  private ByteBuffer pageWithRoom(int length) {
    if (pagesInUse == 0 || pages.get(pagesInUse - 1).remaining() < length) {
      bytes += pagesInUse == 0 ? 0 : pages.get(pagesInUse - 1).remaining();
      if (pagesInUse == pages.size() || length > PAGE) {
        pages.add(pagesInUse, ByteBuffer.allocate(Math.max(PAGE, length)));
      }
      pages.get(pagesInUse++).clear();
    }
    return pages.get(pagesInUse - 1);
  }
}
