package io.flatbed.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.flatbed.api.Sorter;
import io.flatbed.api.data.Origin;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.Rejects;
import io.flatbed.api.report.Report;
import io.flatbed.core.config.Allowance;
import io.flatbed.core.support.RecordSet;
import io.flatbed.core.support.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The bad records of a delivery, over all its passes: a bit for each, and their problems on disk.
 */
public final class BadRecords implements Rejects {
  /** How many problems a result lists. */
  public static final int MOST_REPORTED = 100;

  private record Found(long record, long inboxFile, Report.Finding finding) {}

  private final Allowance allowance;
  private final Supplier<Sorter> sorters;
  private final Secrets secrets;
  private Sorter byRecord;
  private RecordSet records = new RecordSet();
  private final TreeSet<Found> first =
      new TreeSet<>(Comparator.comparingLong(Found::record).thenComparingLong(Found::inboxFile));

  private long problems;
  private long total = Long.MAX_VALUE;

  public BadRecords(Allowance allowance, Supplier<Sorter> sorters, Secrets secrets) {
    this.secrets = secrets;
    this.allowance = allowance;
    this.sorters = sorters;
    byRecord = sorters.get();
  }

  /** Starts anew, since the records are to be numbered otherwise. */
  public synchronized void clear() {
    records = new RecordSet();
    byRecord = sorters.get();
    first.clear();
    total = Long.MAX_VALUE;
  }

  @Override
  public synchronized void reject(Origin origin, Problem given) {
    Problem problem = withoutSecrets(given);
    records.add(origin.record());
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

  /** A rule's message or expression may hold one. */
  private Problem withoutSecrets(Problem problem) {
    String advice = problem.advice();
    return new Problem(
        problem.column(),
        problem.code(),
        secrets.redact(problem.message()),
        secrets.redact(problem.summary()),
        advice == null ? null : secrets.redact(advice));
  }

  /** Which of a run of records are already known to be bad. */
  public synchronized BitSet among(long firstRecord, int length) {
    BitSet bad = new BitSet();
    for (int index = 0; records.size() > 0 && index < length; index++) {
      bad.set(index, records.contains(firstRecord + index));
    }
    return bad;
  }

  public synchronized long count() {
    return records.size();
  }

  /** Gives the number of records, once it is known, to which a percentage applies. */
  public synchronized void outOf(long all) {
    total = all;
  }

  @Override
  public synchronized boolean isPastAllowance() {
    return count() > 0 && allowance.isExceeded(count(), total);
  }

  /**
   * The first problems, in the order of their records, each with the name of its record's input if
   * that has one.
   */
  public synchronized List<Report.Finding> firstProblems(LongFunction<Optional<String>> inputOf) {
    return first.stream()
        .map(
            found ->
                new Report.Finding(
                    found.finding().line(),
                    found.finding().problem(),
                    inputOf.apply(found.record()).orElse(null)))
        .distinct()
        .toList();
  }

  /** How many of the records from one number up to another are bad. */
  public synchronized long between(long from, long to) {
    return records.size() == 0 ? 0 : LongStream.range(from, to).filter(records::contains).count();
  }

  /** Every problem as text, by record. */
  public Reasons reasons() throws IOException {
    return new Reasons(byRecord.sorted());
  }

  /** The number of the first bad record; there must be one. */
  public synchronized long first() {
    return first.first().record();
  }
}
