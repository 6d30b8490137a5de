package io.flatbed.core.flow;

import io.flatbed.api.data.Origin;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import io.flatbed.api.problem.Rejects;
import io.flatbed.api.report.Report;
import io.flatbed.core.reject.BadRecords;
import io.flatbed.core.support.RecordSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What has become of the records of one pass, over all its inputs and flows. The thread that writes
 * uses it.
 */
public final class PassTally {
  private final BadRecords bad;
  private final RecordSet onlyGathered = new RecordSet();
  private final Set<Problem> ofSummaries = new LinkedHashSet<>();
  private long read;
  private long loaded;
  private long filtered;
  private long written;
  private boolean spoiled;

  public PassTally(BadRecords bad) {
    this.bad = bad;
  }

  /** The counts so far. Only a record of which a sink has taken a row is loaded. */
  public Report.Counts counts() {
    return new Report.Counts(read, loaded, bad.count(), filtered + onlyGathered.size());
  }

  /** How many records have given a row to a sink or a gather. */
  public long written() {
    return written;
  }

  /** Whether the sinks hold just good records, and the delivery can still load. */
  public boolean isClean() {
    return !spoiled && !bad.isPastAllowance();
  }

  BadRecords bad() {
    return bad;
  }

  void read(int records, int inSinks, int dropped) {
    read += records;
    written += inSinks;
    loaded += bad.isPastAllowance() ? 0 : inSinks;
    filtered += dropped;
  }

  void gathered(long record) {
    written++;
    onlyGathered.add(record);
  }

  void reachedASink(long record) {
    loaded += onlyGathered.remove(record) && !bad.isPastAllowance() ? 1 : 0;
  }

  /** For problems of rows that a writer may already have, which spoil the pass. */
  Rejects late(boolean summarized) {
    return new Rejects() {
      @Override
      public void reject(Origin origin, Problem problem) {
        if (summarized) {
          if (ofSummaries.size() < BadRecords.MOST_REPORTED) {
            ofSummaries.add(
                problem.after(
                    problem.column() == null ? "a row of totals " : "in a row of totals, "));
          }
        } else {
          long before = bad.count();
          bad.reject(origin, problem);
          onlyGathered.remove(origin.record());
          spoiled |= bad.count() > before;
        }
      }

      @Override
      public boolean isPastAllowance() {
        return summarized || bad.isPastAllowance();
      }
    };
  }

  /** A sum that holds bad records is not to blame, so only a clean pass is rejected for one. */
  void refuseBadSummaries() {
    if (isClean() && !ofSummaries.isEmpty()) {
      throw new RejectedException(List.copyOf(ofSummaries));
    }
  }
}
