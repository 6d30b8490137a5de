package io.flatbed.api.report;

import static java.util.Objects.requireNonNullElse;

import io.flatbed.api.problem.Problem;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of one delivery.
 *
 * @param time when the delivery began
 * @param file the input's path, if it was a file
 * @param columns the columns as the source found them
 * @param problems the first hundred, those of the whole delivery first and then by line
 * @param outputs the files that were written
 * @param rejectFile the file that lists every bad record, if there is one; of several inputs, the
 *     first that has any
 * @param database the address of the database that has its tables
 * @param inputs its inputs, if it has several or the pipeline has parts
 * @param mark how far an incremental source has come, if the delivery committed
 * @param kind what it is of, unless that is a delivery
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
    @Nullable String database,
    List<InputReport> inputs,
    @Nullable String mark,
    @Nullable Kind kind) {

  /** What is reported like a delivery, and is none. */
  public enum Kind {
    /** A pipeline's {@code run}. If it failed, its earlier steps stand. */
    TASK,
    /** Nothing had come when it was due. Its outcome is failed, though no system is at fault. */
    LATE
  }

  /** A stored report of one input lists none. */
  public Report {
    inputs = requireNonNullElse(inputs, List.of());
  }

  /** The result of a delivery of one input that has no database. */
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
        null,
        List.of(),
        null,
        null);
  }

  /** The outcome in a word or, for a feed that is late, {@code late}. */
  public String event() {
    return kind == Kind.LATE ? "late" : outcome.toString();
  }

  /** The reject file of each input that has one. */
  public List<String> rejectFiles() {
    return Stream.concat(
            Stream.ofNullable(rejectFile), inputs.stream().map(InputReport::rejectFile))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** One of several inputs, and the file that lists its bad records, if there is one. */
  public record InputReport(String name, @Nullable String rejectFile) {}

  /** Source records. Where a delivery loads, {@code read = loaded + rejected + filtered}. */
  public record Counts(long read, long loaded, long rejected, long filtered) {
    /** The counts of a delivery that was not read. */
    public static final Counts NONE = new Counts(0, 0, 0, 0);
  }

  /** Declared columns that the delivery lacked, and columns of it that were left out. */
  public record Drift(List<String> missing, List<String> unknown) {}

  /**
   * A problem and its place.
   *
   * @param line 0 for a fault of a whole input or delivery
   * @param input the input's name, if the delivery has several and the problem is of one
   */
  public record Finding(long line, Problem problem, @Nullable String input) {
    /** A problem of no particular input. */
    public Finding(long line, Problem problem) {
      this(line, problem, null);
    }
  }
}
