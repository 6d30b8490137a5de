package io.flatbed.core.support;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Some of a delivery's records, at a bit for each. One thread at a time uses it. */
public final class RecordSet {
  private static final int PAGE_BITS = 20;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final List<BitSet> pages = new ArrayList<>();
  private long size;

  public boolean contains(long record) {
    long page = record >>> PAGE_BITS;
    return page < pages.size() && pages.get((int) page).get((int) record & IN_PAGE);
  }

  public void add(long record) {
    while (pages.size() <= record >>> PAGE_BITS) {
      pages.add(new BitSet());
    }
    size += contains(record) ? 0 : 1;
    pages.get((int) (record >>> PAGE_BITS)).set((int) record & IN_PAGE);
  }

  /** Tells whether it was there. */
  public boolean remove(long record) {
    if (!contains(record)) {
      return false;
    }
    pages.get((int) (record >>> PAGE_BITS)).clear((int) record & IN_PAGE);
    size--;
    return true;
  }

  public long size() {
    return size;
  }
}
