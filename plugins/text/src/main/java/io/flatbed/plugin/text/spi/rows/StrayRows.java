package io.flatbed.plugin.text.spi.rows;

import static java.util.stream.Collectors.joining;

import io.flatbed.api.Remarks;
import io.flatbed.api.data.Names;
import io.flatbed.api.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one reading of a table, and finds the rows in it that are not data: totals, labels and
 * other tables.
 */
public final class StrayRows {
  /** A table's header may stand below a title or two of its own. */
  private static final int ROWS_WATCHED_AFTER_A_GAP = 3;

  private static final int MOST_NOTED = 10;
  private static final String LABELS_ADVICE =
      "label-rows: skip leaves such rows out, and label-rows: keep loads them";
  private static final Pattern UNIT =
      Pattern.compile(
          "[(\\[].*[)\\]]|[%\\p{Sc}]|\u00b0[CF]?|[kcm\u00b5]?[mgsl][23\u00b2\u00b3]?|\\p{L}{1,3}/\\p{L}{1,3}[23]?|k?(Wh?|Pa|Hz)|lbs?|ft|sec|min|pcs|USD|EUR|GBP|int(eger)?|float|number|numeric|date(time)?|deg"
              + " ?[CFK]?|(?i:[ymd]{2,4}([-/.][ymd]{1,4}){1,2}|hh:mm(:ss)?)");

  private static final Problem REPEATED_HEADER =
      Problem.of("repeated-header", "is the header again, as where files were joined; remove it")
          .withAdvice(LABELS_ADVICE);
  private static final Problem SECOND_HEADER =
      Problem.of(
              "second-header",
              "has labels where the other rows have numbers, as a second header or a row of units"
                  + " does; remove it")
          .withAdvice(LABELS_ADVICE);
  private static final Problem RULE =
      Problem.of("not-data", "is a line of dashes, or of PowerShell's type; remove it")
          .withAdvice(LABELS_ADVICE);
  private static final Problem CLOSING_WORDS =
      Problem.of(
              "not-data",
              "is a query tool's own words among the rows; export one result, without messages")
          .withAdvice("if it is data, set label-rows: keep");
  private static final Problem REMARK =
      Problem.of(
              "not-data",
              "has nothing but words in its first field, as a remark or a title does; remove it")
          .withAdvice(
              "if it ends the file, match it with footer; if it is data, set label-rows: keep");

  /** Where a row stands. */
  public record Place(boolean afterGap, boolean last, RowsAbove above) {}

  private final FirstValues doubted;
  private final List<String> names;
  private List<String> header = List.of();
  private Set<String> headerKeys = Set.of();
  private final TableShape shape;
  private final NotData options;
  private final Remarks remarks;
  private final List<Long> firstSkipped = new ArrayList<>();
  private long skipped;
  private boolean underTheHeader;
  private int watched;
  private @Nullable Problem otherTable;

  /** For a table whose columns have these names, which the file itself may or may not give. */
  public StrayRows(
      List<String> names, boolean hasHeader, TableShape shape, NotData options, Remarks remarks) {
    doubted = new FirstValues(names);
    this.names = names;
    underTheHeader = hasHeader;
    this.shape = shape;
    this.options = options;
    this.remarks = remarks;
  }

  /**
   * Whether the next row must be judged. Otherwise only the last, one after a gap, and one whose
   * first value {@link FirstValues} doubts need be.
   */
  public boolean isWatching() {
    return underTheHeader || watched > 0 || otherTable != null;
  }

  /**
   * All that it carries from one row to the next; or nothing, once it has something to say of a
   * line.
   */
  public Optional<String> state() {
    return otherTable == null && skipped == 0
        ? Optional.of(underTheHeader + " " + watched)
        : Optional.empty();
  }

  /** The first values that are a reason to judge their row. */
  public FirstValues doubted() {
    return doubted;
  }

  /** Whether a blank line above a row is a reason to judge it. */
  public boolean heedsGaps() {
    return !shape.isDoubleSpaced();
  }

  /** Gives the row, with a problem if it is not data, or null if it is to be left out. */
  public @Nullable TextRow judge(TextRow row, Place place) {
    boolean first = underTheHeader;
    underTheHeader = false;
    watched =
        place.afterGap() && heedsGaps() && !first
            ? ROWS_WATCHED_AFTER_A_GAP
            : Math.max(0, watched - 1);
    if (otherTable != null) {
      return row.with(otherTable);
    }
    if (!row.sums() && !doubted.has(row.fields()) && hasWholeNumber(row.fields())) {
      watched = 0;
      return row;
    }
    boolean kept =
        options.totals() == NotData.Treatment.KEEP
            || (place.last() && Objects.equals(options.skipFooter(), 0));
    if (kept ? place.last() && TotalsRow.endsAFile(row.fields()) : isTotals(row, place)) {
      return kept ? row : treated(row, TotalsRow.PROBLEM, options.totals());
    }
    return options.labelRows() == NotData.Treatment.KEEP
        ? row
        : judgeLabels(row, first, place.last());
  }

  /** Notes the rows that were left out. */
  public void finish() {
    if (skipped > 0) {
      remarks.note(
          firstSkipped.stream()
              .map(String::valueOf)
              .collect(
                  joining(
                      ", ",
                      "left out as totals or labels: line ",
                      skipped > MOST_NOTED ? " and " + (skipped - MOST_NOTED) + " more" : "")));
    }
  }

  /** Judges each of these rows. */
  public TextRows among(TextRows rows) throws IOException {
    return rows.continuing(new Walk(rows)::next);
  }

  /** It settles most first and last rows, before any pattern need be compiled. */
  private static boolean hasWholeNumber(List<String> fields) {
    for (String field : fields) {
      int digits = 0;
      while (digits < field.length() && Character.isDigit(field.charAt(digits))) {
        digits++;
      }
      if (digits > 0 && digits == field.length()) {
        return true;
      }
    }
    return false;
  }

  private boolean isTotals(TextRow row, Place place) {
    return row.sums()
        || (place.last() && TotalsRow.endsAFile(row.fields()))
        || TotalsRow.isAmongData(row.fields(), place.above());
  }

  private @Nullable TextRow judgeLabels(TextRow row, boolean first, boolean last) {
    if (header.isEmpty()) {
      header = keys(names);
      headerKeys = header.stream().filter(key -> !key.isEmpty()).collect(Collectors.toSet());
    }
    List<String> fields = row.fields();
    if (Footer.isClosingWords(
        fields)) { // What follows is another result, so this is never left out.
      return row.with(CLOSING_WORDS);
    }
    if (TitleRows.isRule(fields) || fields.get(0).startsWith("#TYPE ")) {
      return treated(row, RULE, options.labelRows());
    }
    List<String> keys =
        fields.stream()
                    .filter(field -> !field.isBlank())
                    .limit(1)
                    .map(StrayRows::key)
                    .anyMatch(headerKeys::contains)
                || watched > 0
            ? keys(fields)
            : List.of();
    if (keys.equals(header)) {
      return treated(row, REPEATED_HEADER, options.labelRows());
    }
    long named = keys.stream().distinct().filter(headerKeys::contains).count();
    if (2 * named > headerKeys.size()) {
      return startsAnotherTable(row);
    }
    if (last
        && !first
        && isAlone(fields)
        && shape.isSure()
        && !shape.labelsAmongNumbers(fields).isEmpty()) {
      return row.with(REMARK);
    }
    if ((!first && watched == 0) || fields.stream().anyMatch(ValueShapes::likeNumber)) {
      watched = 0;
      return row;
    }
    if (first) {
      return isSecondHeader(fields) ? treated(row, SECOND_HEADER, options.labelRows()) : row;
    }
    if (isAlone(fields)
        && !shape.isSparse()
        && (fields.get(0).strip().matches("(?s).*[ :].*")
            || !shape.labelsAmongNumbers(fields).isEmpty())) {
      watched = ROWS_WATCHED_AFTER_A_GAP;
      return row.with(REMARK);
    }
    int labels = shape.labelsAmongNumbers(fields).size();
    return named > 0 || labels > 1 || (labels == 1 && isWrittenLikeTheHeader(fields))
        ? startsAnotherTable(row)
        : row;
  }

  private boolean isAlone(List<String> fields) {
    return TitleRows.usedWidth(fields) == 1 && header.size() > 1;
  }

  /** One word among numbers may be a bad value, unless it is a unit or the row has little else. */
  private boolean isSecondHeader(List<String> fields) {
    List<String> labels = shape.labelsAmongNumbers(fields);
    if (labels.isEmpty()) {
      return false;
    }
    boolean units = labels.stream().allMatch(label -> UNIT.matcher(label.strip()).matches());
    return units
        || (labels.size() > 1 && (shape.isSure() || options.labelRows() == NotData.Treatment.SKIP))
        || (shape.isSure()
            && (fields.get(0).isBlank()
                || (fields.size() > 1
                    && labels.get(0).length() > 2
                    && isWrittenLikeTheHeader(fields))));
  }

  /**
   * Whether each value is words with no digit, which start in the same case as their column's name.
   */
  private boolean isWrittenLikeTheHeader(List<String> fields) {
    return IntStream.range(0, Math.min(TitleRows.usedWidth(fields), TitleRows.usedWidth(names)))
        .allMatch(
            column -> {
              String field = fields.get(column).strip();
              String name = names.get(column).strip();
              return field.length() > 1
                  && field.chars().noneMatch(Character::isDigit)
                  && (name.isEmpty()
                      || Character.isUpperCase(field.charAt(0))
                          == Character.isUpperCase(name.charAt(0)));
            });
  }

  /** No option leaves it out, since all rows below would then load under the wrong header. */
  private TextRow startsAnotherTable(TextRow row) {
    otherTable =
        Problem.of(
                "second-table",
                "belongs to another table, whose header is on line "
                    + row.line()
                    + "; send each table in a file of its own")
            .withAdvice("if that line is data, set label-rows: keep");
    return row.with(otherTable);
  }

  private @Nullable TextRow treated(TextRow row, Problem problem, NotData.Treatment treatment) {
    if (treatment == NotData.Treatment.SKIP && ++skipped <= MOST_NOTED) {
      firstSkipped.add(row.line());
    }
    return switch (treatment) {
      case REJECT -> row.with(problem);
      case SKIP -> null;
      case KEEP -> row;
    };
  }

  private static List<String> keys(List<String> fields) {
    return fields.subList(0, TitleRows.usedWidth(fields)).stream().map(StrayRows::key).toList();
  }

  /** After a byte order mark, a field's quotes are read as data. */
  private static String key(String field) {
    return Names.key(field.replace("\"", ""));
  }

  /** Reads one row ahead, to know the last. */
  private final class Walk {
    private final TextRows rows;
    private final List<TextRow> above = new ArrayList<>();
    private @Nullable TextRow ahead;

    Walk(TextRows rows) throws IOException {
      this.rows = rows;
      ahead = rows.next();
    }

    Optional<TextRow> next() throws IOException {
      for (TextRow row = ahead; row != null; row = ahead) {
        ahead = rows.next();
        boolean afterGap = !above.isEmpty() && above.get(above.size() - 1).line() < row.line() - 1;
        TextRow judged =
            isWatching() || afterGap || ahead == null || row.sums() || doubted.has(row.fields())
                ? judge(
                    row,
                    new Place(
                        afterGap,
                        ahead == null,
                        distance ->
                            distance > above.size()
                                ? List.of()
                                : above.get(above.size() - distance).fields()))
                : row;
        if (above.size() == 2 * RowsAbove.MOST) {
          above.subList(0, RowsAbove.MOST).clear();
        }
        above.add(row);
        if (judged != null) {
          return Optional.of(judged);
        }
      }
      finish();
      return Optional.empty();
    }
  }
}
