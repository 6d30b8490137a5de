package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Origin;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The bad records of a delivery, over all its passes: a bit for each, and their problems on disk.
 */
public final class BadRecords implements Rejects {
  /** How many problems a result lists. */
  public static final int MOST_REPORTED = 100;

  private static final int PAGE_BITS = 20;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private record Found(long record, long inboxFile, Report.Finding finding) {}

  private final Allowance allowance;
  private final Sorter byRecord;
  private final Map<Long, BitSet> pages = new HashMap<>();
  private final TreeSet<Found> first =
      new TreeSet<>(Comparator.comparingLong(Found::record).thenComparingLong(Found::inboxFile));
  private long count;
  private long problems;
  private long total = Long.MAX_VALUE;

  public BadRecords(Allowance allowance, Sorter byRecord) {
    this.allowance = allowance;
    this.byRecord = byRecord;
  }

  @Override
  public synchronized void reject(Origin origin, Problem problem) {
    if (!contains(origin.record())) {
      pages
          .computeIfAbsent(origin.record() >>> PAGE_BITS, page -> new BitSet())
          .set((int) origin.record() & IN_PAGE);
      count++;
    }
    first.add(new Found(origin.record(), problems++, new Report.Finding(origin.line(), problem)));
    if (first.size() > MOST_REPORTED) {
      first.pollLast();
    }
    String text = (problem.column() == null ? "" : problem.column() + ": ") + problem.forSender();
    try {
      byRecord.add(Longs.toByteArray(origin.record()), text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Which of a run of records are already known to be bad. */
  public synchronized BitSet among(long firstRecord, int length) {
    BitSet bad = new BitSet();
    for (int index = 0; count > 0 && index < length; index++) {
      bad.set(index, contains(firstRecord + index));
    }
    return bad;
  }

  public synchronized long count() {
    return count;
  }

  /** Gives the number of records, once it is known, to which a percentage applies. */
  public synchronized void outOf(long records) {
    total = records;
  }

  @Override
  public synchronized boolean isPastAllowance() {
    return count > 0 && allowance.isExceeded(count, total);
  }

  /** The first problems, by line. */
  public synchronized List<Report.Finding> firstProblems() {
    return first.stream().map(Found::finding).distinct().toList();
  }

  /** Every problem as text, keyed and ordered by its record's number. */
  Sorter.Cursor all() throws IOException {
    return byRecord.sorted();
  }

  private boolean contains(long record) {
    BitSet page = pages.get(record >>> PAGE_BITS);
    return page != null && page.get((int) record & IN_PAGE);
  }
}
