package io.flatbed.api.report;

import io.flatbed.api.problem.Problem;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one delivery.
 *
 * @param time when the delivery began
 * @param file the input's path, if it was a file
 * @param columns the columns as the source found them
 * @param problems the first hundred, those of the whole delivery first and then by line
 * @param outputs the files that were written
 * @param rejectFile the file that lists every bad record, if there is one
 * @param database the address of the database that has its tables
 */
public record Report(
    String delivery,
    String pipeline,
    OffsetDateTime time,
    @Nullable String file,
    Outcome outcome,
    Counts counts,
    List<String> columns,
    Drift drift,
    List<Finding> problems,
    List<String> notes,
    List<TableCounts> tables,
    List<String> outputs,
    @Nullable String rejectFile,
    @Nullable String database) {
  /** The result of a delivery that has no database. */
  public Report(
      String delivery,
      String pipeline,
      OffsetDateTime time,
      @Nullable String file,
      Outcome outcome,
      Counts counts,
      List<String> columns,
      Drift drift,
      List<Finding> problems,
      List<String> notes,
      List<TableCounts> tables,
      List<String> outputs,
      @Nullable String rejectFile) {
    this(
        delivery,
        pipeline,
        time,
        file,
        outcome,
        counts,
        columns,
        drift,
        problems,
        notes,
        tables,
        outputs,
        rejectFile,
        null);
  }

  /** Source records. Where a delivery loads, {@code read = loaded + rejected + filtered}. */
  public record Counts(long read, long loaded, long rejected, long filtered) {
    /** The counts of a delivery that was not read. */
    public static final Counts NONE = new Counts(0, 0, 0, 0);
  }

  /** Declared columns that the delivery lacked, and columns of it that were left out. */
  public record Drift(List<String> missing, List<String> unknown) {}

  /** A problem and its line, which is 0 for a fault of the whole delivery. */
  public record Finding(long line, Problem problem) {}
}
