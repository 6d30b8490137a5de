package io.flatbed.plugin.text.spi.rows;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.flatbed.api.Remarks;
import io.flatbed.api.problem.Problem;
import io.flatbed.api.problem.RejectedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The last rows of a file that are left out: those that the pipeline names, and a query tool's
 * closing words.
 */
public final class Footer {
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_QUOTED = 3;

  private static final Pattern COUNT =
      Pattern.compile(
          "(?i)\\((\\d{1,18})"
              + " (?:rows?|records?|zeilen?|lignes?|filas?|rig(?:a|he)|rij(?:en)?|rad(?:er)?|linhas?)\\b.*\\)|(\\d{1,18})"
              + " (?:row|record)(?:s|\\(s\\))? (?:selected|affected|in set)\\b.*");
  private static final Pattern MESSAGE =
      Pattern.compile("(Completion time|Elapsed): \\d.*|Warning: Null value is eliminated.*");

  private final NotData options;
  private final String delimiter;
  private final Remarks remarks;

  /** For a file whose fields have this between them. */
  public Footer(NotData options, String delimiter, Remarks remarks) {
    this.options = options;
    this.delimiter = delimiter;
    this.remarks = remarks;
  }

  /** Whether a row is what a query tool prints after a result. */
  static boolean isClosingWords(List<String> fields) {
    return TitleRows.usedWidth(fields) == 1
        && (COUNT.matcher(fields.get(0).strip()).matches()
            || MESSAGE.matcher(fields.get(0)).matches());
  }

  /** Whether only a row of one value can belong to it. */
  public boolean isOnlyClosingWords() {
    return options.footer() == null && fixedRows() == 0;
  }

  /** How many last rows go whatever they hold. */
  public int fixedRows() {
    return requireNonNullElse(options.skipFooter(), 0);
  }

  /**
   * Whether a row belongs to the footer if all below it do.
   *
   * @param found how many such rows are being held with it
   */
  public boolean mayHold(TextRow row, int found) {
    if (found > MOST_ROWS) {
      throw new RejectedException(
          "long-footer",
          "more than " + MOST_ROWS + " rows on end look like a footer",
          "narrow the pattern under footer");
    }
    return isNamed(row) || isClosingWords(row.fields());
  }

  /** Leaves the footer's rows out with a note, unless they count other rows than there are. */
  public void leaveOut(List<TextRow> rows, long rowsAbove) {
    for (TextRow row : rows.subList(0, Math.max(0, rows.size() - fixedRows()))) {
      Matcher count = COUNT.matcher(row.fields().get(0).strip());
      if (count.matches() && !isNamed(row)) {
        long stated = Long.parseLong(requireNonNullElse(count.group(1), count.group(2)));
        if (stated != rowsAbove) {
          throw new RejectedException(
              "row-count",
              "line %d counts %d rows, but %d stand above it, as where rows are lost or results joined; export it again"
                  .formatted(row.line(), stated, rowsAbove));
        }
      }
    }
    if (!rows.isEmpty()) {
      remarks.note(
          rows.stream()
              .limit(MOST_QUOTED)
              .map(
                  row ->
                      "line "
                          + row.line()
                          + " "
                          + Problem.quote(String.join(delimiter, row.fields()).strip()))
              .collect(
                  joining(
                      ", ",
                      "left out as a footer: ",
                      rows.size() > MOST_QUOTED
                          ? " and " + (rows.size() - MOST_QUOTED) + " more"
                          : "")));
    }
  }

  /** The rows above the footer. */
  public TextRows above(TextRows rows) {
    return rows.continuing(new Holder(rows)::next);
  }

  private boolean isNamed(TextRow row) {
    return options.footer() != null && options.footer().matches(row.fields(), delimiter);
  }

  /** Holds rows back until a later one shows that they are no footer. */
  private final class Holder {
    private final TextRows rows;
    private final Deque<TextRow> last = new ArrayDeque<>();
    private final List<TextRow> doubtful = new ArrayList<>();
    private final Deque<TextRow> released = new ArrayDeque<>();
    private long given;

    Holder(TextRows rows) {
      this.rows = rows;
    }

    Optional<TextRow> next() throws IOException {
      for (TextRow row; released.isEmpty() && (row = rows.next()) != null; ) {
        last.add(row);
        if (last.size() > fixedRows()) {
          take(last.remove());
        }
      }
      if (released.isEmpty()) {
        leaveOut(Stream.concat(doubtful.stream(), last.stream()).toList(), given);
        doubtful.clear();
        last.clear();
        return Optional.empty();
      }
      given++;
      return Optional.of(released.remove());
    }

    private void take(TextRow row) {
      doubtful.add(row);
      if (!mayHold(row, doubtful.size())) {
        released.addAll(doubtful);
        doubtful.clear();
      }
    }
  }
}
