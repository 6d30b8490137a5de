package io.flatbed.launcher.output;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.data.Values;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.report.Outcome;
import io.flatbed.api.report.Report;
import io.flatbed.api.report.TableCounts;
import io.flatbed.engine.ColumnChange;
import io.flatbed.engine.Result;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A delivery's result for people. */
public final class ResultText {
  private static final int MOST_PROBLEMS = 20;
  private static final int MOST_INPUTS = 8;

  private ResultText() {}

  static String of(Result result) {
    Report report = result.report();
    String name = report.file() == null ? report.pipeline() : near(report.file());
    List<String> lines = new ArrayList<>();
    if (report.inputs().size() > 1) {
      lines.add(
          report.inputs().stream()
              .limit(MOST_INPUTS)
              .map(Report.InputReport::name)
              .collect(
                  joining(
                      ", ",
                      report.inputs().size() + " inputs: ",
                      report.inputs().size() > MOST_INPUTS ? ", ..." : "")));
    }
    report.problems().stream()
        .limit(MOST_PROBLEMS)
        .forEach(found -> lines.add(problem(name, found)));
    if (report.problems().size() > MOST_PROBLEMS) {
      lines.add("... and more");
    }
    if (report.mark() != null) {
      lines.add("mark: " + report.mark());
    }
    report.rejectFiles().forEach(file -> lines.add("bad records: " + near(file)));
    report.tables().forEach(table -> lines.add(table.name() + ": " + counts(table)));
    List<String> outputs = report.outputs();
    if (!outputs.isEmpty()) {
      lines.add(
          "wrote "
              + near(outputs.get(0))
              + (outputs.size() > 1
                  ? String.format(Locale.ROOT, " and %,d more", outputs.size() - 1)
                  : ""));
    }
    if (!report.drift().missing().isEmpty()) {
      lines.add("missing columns: " + String.join(", ", report.drift().missing()));
    }
    if (!report.drift().unknown().isEmpty()) {
      lines.add("unknown columns, left out: " + String.join(", ", report.drift().unknown()));
    }
    lines.addAll(report.notes());
    result.pending().forEach(task -> lines.add("pending, for the next run: " + task));
    if (report.outcome() == Outcome.REJECTED) {
      lines.add("delivery " + report.delivery());
    }
    return Stream.concat(
            Stream.of(name + ": " + headline(report)), lines.stream().map("  "::concat))
        .map(line -> line.replace("\n", "\\n"))
        .collect(joining("\n"));
  }

  /** A past delivery on one line, and below it what changed or first went wrong. */
  public static String past(Report report, ColumnChange change) {
    String name = report.file() == null ? report.pipeline() : near(report.file());
    return Stream.of(
            Stream.of(
                Values.spell(report.time().toLocalDateTime().withNano(0))
                    + "  "
                    + report.delivery()
                    + "  "
                    + name
                    + ": "
                    + headline(report)),
            Stream.of(change.describe())
                .filter(words -> !words.isEmpty())
                .map("  columns changed: "::concat),
            Stream.ofNullable(report.mark()).map("  mark: "::concat),
            report.problems().stream().limit(1).map(found -> "  " + problem(name, found)))
        .flatMap(lines -> lines)
        .map(line -> line.replace("\n", "\\n"))
        .collect(joining("\n"));
  }

  /** The outcome and its counts. */
  private static String headline(Report report) {
    Report.Counts counts = report.counts();
    if (report.kind() != null) {
      return report.outcome() == Outcome.LOADED ? "done" : report.event();
    }
    return switch (report.outcome()) {
      case LOADED, PARTIAL ->
          report.outcome()
              + ", "
              + records(counts.loaded())
              + count(", ", counts.rejected(), "rejected")
              + count(", ", counts.filtered(), "filtered");
      case REJECTED ->
          "rejected, nothing was loaded"
              + (counts.rejected() == 0
                  ? ""
                  : String.format(
                      Locale.ROOT, "; %,d of %s bad", counts.rejected(), records(counts.read())));
      case DUPLICATE -> "duplicate, nothing was written";
      case FAILED -> "failed, nothing was changed";
      case IN_DOUBT -> "in-doubt";
    };
  }

  /** Place, fact and remedy. */
  public static String problem(String file, Report.Finding found) {
    Problem problem = found.problem();
    return (found.line() > 0
            ? requireNonNullElse(found.input(), file) + ":" + found.line() + ": "
            : found.input() == null ? "" : found.input() + ": ")
        + (problem.column() == null ? "" : problem.column() + ": ")
        + problem.message()
        + " ["
        + problem.code()
        + "]";
  }

  /** A path from the current folder, if it is inside it. */
  public static String near(String file) {
    String here = Path.of("").toAbsolutePath() + File.separator;
    return file.startsWith(here) ? file.substring(here.length()) : file;
  }

  private static String counts(TableCounts table) {
    String counts =
        count(", ", table.inserted(), "inserted")
            + count(", ", table.updated(), "updated")
            + count(", ", table.deleted(), "deleted")
            + count(", ", table.existing(), "already there");
    return counts.isEmpty() ? "no rows" : counts.substring(2);
  }

  private static String count(String separator, long count, String what) {
    return count == 0 ? "" : String.format(Locale.ROOT, "%s%,d %s", separator, count, what);
  }

  private static String records(long count) {
    return String.format(Locale.ROOT, "%,d record%s", count, count == 1 ? "" : "s");
  }
}
